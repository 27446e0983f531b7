#include "physics/dynamics/solver/contact_block.h"

#include <utility>

namespace polhode {
namespace {

/// Rows whose coupling is under this fraction are solved separately. The next sweep corrects the
/// error.
constexpr double negligibleCoupling = 1e-3;

/// While each pass cuts the change to this share, the error that is left is less than that change.
constexpr double quickConvergence = 0.5;

/// F S F^T, for a symmetric S.
Mat3 inFrame(const Mat3& frame, const Mat3& symmetric) {
    const Mat3 half = frame * symmetric;
    const auto entry = [&](int i, int j) { return half.row(i).dot(frame.row(j)); };
    const double xy = entry(0, 1);
    const double xz = entry(0, 2);
    const double yz = entry(1, 2);
    Mat3 turned;
    turned << entry(0, 0), xy, xz, xy, entry(1, 1), yz, xz, yz, entry(2, 2);
    return turned;
}

/// Gives a new impulse to one kind of friction, whose rows start at `First`. Returns the change of
/// speed.
template <int First, int N>
double setFriction(DryFriction<N>& friction, const typename DryFriction<N>::Vector& impulse,
                   const Mat6& mobility, Vec6& twist, Vec6& change) {
    const Eigen::Matrix<double, N, 1> added = impulse - friction.impulse;
    const Vec6 effect = mobility.middleCols<N>(First) * added;
    friction.impulse = impulse;
    twist += effect;
    change.segment<N>(First) += added;
    return speedOf(effect);
}

template <int First, int N>
double relaxFriction(DryFriction<N>& friction, const Mat6& mobility, double load, Vec6& twist,
                     Vec6& change) {
    if (!friction.acts() || (load <= friction.steadyLoad && friction.isCarried(load))) {
        return 0;
    }
    return setFriction<First>(
        friction, friction.solve(twist.segment<N>(First), mobility.block<N, N>(First, First), load),
        mobility, twist, change);
}

} // namespace

void ContactBlock::place(const Vec3& point, const Vec3& normal, const Vec3& centerA,
                         const Vec3& centerB) {
    // In a planar world this makes the second tangent exactly y, which nothing can move along.
    const Vec3 across = std::abs(normal.y()) < 0.9 ? Vec3(normal.z(), 0, -normal.x())
                                                   : Vec3(0, -normal.z(), normal.y());
    const Vec3 first = 1 / across.norm() * across;
    frame_.row(0) = first;
    frame_.row(1) = normal.cross(first);
    frame_.row(2) = normal;
    point_ = point;
    armA_ = point - centerA;
    armB_ = point - centerB;

    // Along y, the inverse mass is either the same or zero.
    const Vec3 inverseMass = a->inverseMass + b->inverseMass;
    Mat3 linear = inverseMass.x() * Mat3::Identity();
    if (inverseMass.y() != inverseMass.x()) {
        linear = frame_ * inverseMass.asDiagonal() * frame_.transpose();
    }
    Mat3 coupling = Mat3::Zero();
    Mat3 angular = Mat3::Zero();
    for (const auto& [body, arm] : {std::pair(a, &armA_), std::pair(b, &armB_)}) {
        if (!body->dynamic) {
            continue;
        }
        // With W its inverse inertia and r its arm, a torque T moves the point at (W T) x r.
        const Vec3 r = frame_ * *arm;
        const Mat3 turning =
            body->isotropic ? Mat3(body->inverseInertia) : inFrame(frame_, body->inverseInertia);
        Mat3 moving;
        for (int k = 0; k < 3; ++k) {
            moving.col(k) = turning.col(k).cross(r);
        }
        for (int k = 0; k < 3; ++k) {
            linear.col(k) += Vec3(moving.row(k)).cross(r);
        }
        coupling += moving;
        angular += turning;
    }
    for (int k = 0; k < 3; ++k) {
        mobility_.col(k == 2 ? 5 : k) = interleave(linear.col(k), coupling.row(k));
        mobility_.col(k == 2 ? 2 : 3 + k) = interleave(coupling.col(k), angular.col(k));
    }
    // Nothing moves along the second tangent in a planar world.
    const double unevenness = linear(1, 1) > 0 ? std::abs(linear(0, 0) - linear(1, 1)) : 0;
    decoupled_ =
        std::abs(linear(0, 1)) + std::abs(linear(0, 2)) + std::abs(linear(1, 2)) + unevenness <
        negligibleCoupling * linear(2, 2);
    if (decoupled_) {
        normalMass_ = 1 / linear(2, 2);
        tangentMass_ = 1 / linear(0, 0);
    }
    stuckRows_ = 0;
}

void ContactBlock::clearImpulses() {
    sliding = {};
    rolling = {};
    for (NormalRow& row : rows()) {
        row.bias = row.impulse = 0;
        row.given = false;
    }
}

void ContactBlock::clear() {
    count_ = 0;
    clearImpulses();
    strictness = 1;
}

void ContactBlock::addRow(const ContactPoint& point, int index) {
    NormalRow& row = rows_[count_++];
    const bool central = point.position == point_ && point.normal == normal();
    row.jacobian = central ? Vec6::Unit(5)
                           : toBlock({point.normal, (point.position - point_).cross(point.normal)});
    central_ = central;
    row.response = mobility_ * row.jacobian;
    row.mobility = row.jacobian.dot(row.response);
    row.bias = 0;
    row.compliance = 0;
    row.given = false;
    row.impulse = 0;
    row.point = index;
}

// Each row's error is found apart from the last row's change, which is then added as one number.
// That keeps the chain of dependent operations short.
double ContactBlock::relaxBareNormals(Vec6& twist, Vec6& change) {
    Vec6 now = twist;
    Vec6 sum = change;
    Vec6 lastResponse = Vec6::Zero();
    double last = 0;
    double largest = 0;
    for (NormalRow& row : rows()) {
        if (row.given || row.mobility <= 0) {
            continue;
        }
        const double mass = -1 / (row.mobility + row.compliance);
        const double wanted = mass * row.error(now) + mass * row.jacobian.dot(lastResponse) * last;
        now += last * lastResponse;
        last = std::max(wanted, -row.impulse);
        lastResponse = row.response;
        row.impulse += last;
        sum += last * row.jacobian;
        largest = std::max(largest, std::abs(last) * row.mobility);
    }
    twist = now + last * lastResponse;
    change = sum;
    return largest * strictness;
}

// A slipping contact's friction grows with its normal impulse, so each normal row carries it along.
double ContactBlock::relaxNormals(Vec6& twist, Vec6& change) {
    const Vec6 carried = frictionWrenchOf(sliding.perLoad, rolling.perLoad);
    const Vec6 carriedResponse = mobility_.leftCols<5>() * carried.head<5>();
    double largest = 0;
    for (NormalRow& row : rows()) {
        if (row.given || row.mobility <= 0) {
            continue;
        }
        const double loaded = row.mobility + row.jacobian.dot(carriedResponse);
        const bool carries = loaded > jammingShare * row.mobility;
        const double mass = 1 / ((carries ? loaded : row.mobility) + row.compliance);
        const double wanted = -mass * row.error(twist);
        const double added = std::max(wanted, -row.impulse);
        row.impulse += added;
        twist += added * row.response;
        change += added * row.jacobian;
        if (carries) {
            twist += added * carriedResponse;
            change += added * carried;
            sliding.impulse += added * sliding.perLoad;
            rolling.impulse += added * rolling.perLoad;
        }
        largest = std::max(largest, std::abs(added) * row.mobility);
    }
    return largest * strictness;
}

double ContactBlock::relaxBall() {
    NormalRow& row = rows_[0];
    const Vec3 velocity = a->velocity.at(armA_) - b->velocity.at(armB_);
    const auto along = [&](int axis) {
        return frame_(axis, 0) * velocity.x() + frame_(axis, 1) * velocity.y() +
               frame_(axis, 2) * velocity.z();
    };
    const double load =
        row.given ? row.impulse : std::max(row.impulse - normalMass_ * (along(2) + row.bias), 0.0);
    const double pressed = load - std::exchange(row.impulse, load);
    double x = 0;
    double y = 0;
    if (load <= sliding.steadyLoad) {
        x = load * sliding.perLoad[0];
        y = load * sliding.perLoad[1];
    } else if (sliding.acts()) {
        x = sliding.impulse[0] - tangentMass_ * (along(0) + sliding.bias[0]);
        y = sliding.impulse[1] - tangentMass_ * (along(1) + sliding.bias[1]);
        const double limit = sliding.axes[0] * load;
        const double squared = x * x + y * y;
        sliding.steadyLoad = -1;
        sliding.stuck = squared <= limit * limit;
        const double share = sliding.stuck ? 1 : limit / std::sqrt(squared);
        x *= share;
        y *= share;
    }
    x -= std::exchange(sliding.impulse[0], x);
    y -= std::exchange(sliding.impulse[1], y);
    const auto inWorld = [&](int axis) {
        return frame_(0, axis) * x + frame_(1, axis) * y + frame_(2, axis) * pressed;
    };
    const Vec3 impulse(inWorld(0), inWorld(1), inWorld(2));
    a->push(impulse, armA_.cross(impulse));
    b->push(-impulse, impulse.cross(armB_));
    return std::max(std::abs(pressed) * row.mobility,
                    std::max(std::abs(x), std::abs(y)) * mobility_(0, 0));
}

// Most contacts of a heap stay stuck from sweep to sweep, and the impulse for that is linear in the
// slip.
std::optional<Vec3> ContactBlock::stuckImpulse(const Vec6& twist, double load) {
    if (!sliding.acts() || !sliding.isStuck() || load <= 0) {
        return std::nullopt;
    }
    const Eigen::Array3d reach = load * sliding.axes;
    if (const int rows = reach[2] > 0 ? 3 : 2; std::exchange(stuckRows_, rows) != rows) {
        // A row with no friction, or that nothing can move, is left out.
        const Vec3 acts = (reach > 0 && mobility_.diagonal().head<3>().array() > 0).cast<double>();
        Mat3 block = acts.asDiagonal() * mobility_.topLeftCorner<3, 3>() * acts.asDiagonal();
        block.diagonal() += Vec3::Ones() - acts;
        stuckMass_ = acts.asDiagonal() * block.inverse();
    }
    const Vec3 impulse = sliding.impulse - stuckMass_ * (twist.head<3>() + sliding.bias);
    // The test of the ellipsoid, multiplied out.
    const double along = square(reach[0]);
    const double about = reach[2] > 0 ? square(reach[2]) : 1;
    return impulse.head<2>().squaredNorm() * about + square(impulse[2]) * along < along * about
               ? std::optional(impulse)
               : std::nullopt;
}

double ContactBlock::relaxWithin(Vec6& twist, Vec6& change) {
    const bool slips = !sliding.perLoad.isZero(0) || !rolling.perLoad.isZero(0);
    const double byNormals = slips ? relaxNormals(twist, change) : relaxBareNormals(twist, change);
    const double pressing = load();
    const double byRolling = relaxFriction<3>(rolling, mobility_, pressing, twist, change);
    const std::optional<Vec3> stuck = stuckImpulse(twist, pressing);
    const double bySliding = stuck ? setFriction<0>(sliding, *stuck, mobility_, twist, change)
                                   : relaxFriction<0>(sliding, mobility_, pressing, twist, change);
    return std::max({byNormals, byRolling, bySliding});
}

[[gnu::flatten]] double ContactBlock::relaxGenerally() {
    Vec6 now = twist();
    Vec6 change = Vec6::Zero();
    const double largest = relaxWithin(now, change);
    if (largest != 0) {
        push(change);
    }
    return largest;
}

[[gnu::flatten]] ContactBlock::Passes ContactBlock::solveAlone(double tolerance) {
    Vec6 now = twist();
    Vec6 change = Vec6::Zero();
    const double first = relaxWithin(now, change);
    // With its load given, sliding friction is solved exactly in one pass.
    double last = !rolling.acts() && std::ranges::all_of(rows(), &NormalRow::given) ? 0 : first;
    for (double before = infinity; last > tolerance && last < quickConvergence * before;) {
        before = std::exchange(last, relaxWithin(now, change));
    }
    if (first != 0) {
        push(change);
    }
    return {first, last};
}

Row ContactBlock::rowOf(int entry) const {
    constexpr std::array axes{0, 1, 2, 0, 1, 2};
    const Vec3 axis = frame_.row(axes[entry]);
    if (entry >= 2 && entry < 5) {
        return {a, b, {Vec3::Zero(), axis}, {Vec3::Zero(), -axis}};
    }
    return {a, b, {axis, armA_.cross(axis)}, {-axis, -armB_.cross(axis)}};
}

} // namespace polhode
