#include "physics/dynamics/solver/contact_block.h"

namespace polhode {
namespace {

/// Where friction takes away more than this share of a normal row's mobility, the contact is close
/// to jamming, and the row is solved without its friction.
constexpr double jammingShare = 0.2;

Vec6 interleave(const Vec3& linear, const Vec3& angular) {
    return {linear.x(), linear.y(), angular.z(), angular.x(), angular.y(), linear.z()};
}

/// Solves one kind of friction, whose rows start at `First`. Returns the change of speed.
template <int First, int N>
double relaxFriction(DryFriction<N>& friction, const Mat6& mobility, double load, Vec6& twist,
                     Vec6& change) {
    if (!friction.acts()) {
        return 0;
    }
    const auto impulse =
        friction.solve(twist.segment<N>(First), mobility.block<N, N>(First, First), load);
    const Eigen::Matrix<double, N, 1> added = impulse - friction.impulse;
    const Vec6 effect = mobility.middleCols<N>(First) * added;
    friction.impulse = impulse;
    twist += effect;
    change.segment<N>(First) += added;
    // Turning rates count by the speed that they give a point one metre in a hundred away.
    constexpr double lever = 0.01;
    return std::max({effect.head<2>().cwiseAbs().maxCoeff(), std::abs(effect[5]),
                     lever * effect.segment<3>(2).cwiseAbs().maxCoeff()});
}

} // namespace

void ContactBlock::place(const Vec3& point, const Vec3& normal, const Vec3& centerA,
                         const Vec3& centerB) {
    // In a planar world this makes the second tangent exactly y, which nothing can move along.
    const Vec3 first = std::abs(normal.y()) < 0.9 ? Vec3(normal.z(), 0, -normal.x()).normalized()
                                                  : Vec3(0, -normal.z(), normal.y()).normalized();
    frame_.row(0) = first;
    frame_.row(1) = normal.cross(first);
    frame_.row(2) = normal;
    point_ = point;
    armA_ = point - centerA;
    armB_ = point - centerB;

    Mat3 linear = frame_ * (a->inverseMass + b->inverseMass).asDiagonal() * frame_.transpose();
    Mat3 coupling = Mat3::Zero();
    Mat3 angular = Mat3::Zero();
    const auto addBody = [&](const SolverBody& body, const Vec3& arm) {
        if (body.dynamic) {
            const Mat3 levers = -frame_.rowwise().cross(arm);
            const Mat3 turning = levers * body.inverseInertia;
            linear += turning * levers.transpose();
            coupling += turning * frame_.transpose();
            angular += frame_ * body.inverseInertia * frame_.transpose();
        }
    };
    addBody(*a, armA_);
    addBody(*b, armB_);
    for (int k = 0; k < 3; ++k) {
        mobility_.col(k == 2 ? 5 : k) = interleave(linear.col(k), coupling.row(k));
        mobility_.col(k == 2 ? 2 : 3 + k) = interleave(coupling.col(k), angular.col(k));
    }
}

void ContactBlock::clear() {
    count_ = 0;
    sliding = {};
    rolling = {};
    strictness = 1;
}

void ContactBlock::addRow(const ContactPoint& point, int index) {
    NormalRow& row = rows_[count_++];
    row.jacobian = toBlock({point.normal, (point.position - point_).cross(point.normal)});
    row.response = mobility_ * row.jacobian;
    row.mobility = row.jacobian.dot(row.response);
    row.bias = 0;
    row.least = 0;
    row.impulse = 0;
    row.point = index;
}

Vec6 ContactBlock::toBlock(const Spatial& world) const {
    return interleave(frame_ * world.linear, frame_ * world.angular);
}

Spatial ContactBlock::toWorld(const Vec6& local) const {
    return {frame_.transpose() * Vec3(local[0], local[1], local[5]),
            frame_.transpose() * Vec3(local[3], local[4], local[2])};
}

Vec6 ContactBlock::twist(const Velocity& ofA, const Velocity& ofB) const {
    return toBlock({ofA.at(armA_) - ofB.at(armB_), ofA.angular - ofB.angular});
}

double ContactBlock::load() const {
    double sum = 0;
    for (const NormalRow& row : rows()) {
        sum += row.impulse;
    }
    return sum;
}

Vec6 ContactBlock::normalWrench() const {
    Vec6 wrench = Vec6::Zero();
    for (const NormalRow& row : rows()) {
        wrench += row.impulse * row.jacobian;
    }
    return wrench;
}

Vec6 ContactBlock::frictionWrench() const {
    const Vec3& s = sliding.impulse;
    return {s[0], s[1], s[2], rolling.impulse[0], rolling.impulse[1], 0};
}

void ContactBlock::push(const Vec6& wrench) const {
    const Spatial world = toWorld(wrench);
    if (a->dynamic) {
        a->push(world.linear, world.angular + armA_.cross(world.linear));
    }
    if (b->dynamic) {
        b->push(-world.linear, -world.angular - armB_.cross(world.linear));
    }
}

// A slipping contact's friction grows with its normal impulse, so each normal row carries it along.
double ContactBlock::relaxNormals(Vec6& twist, Vec6& change) {
    const Vec3& s = sliding.perLoad;
    const Vec6 carried(s[0], s[1], s[2], rolling.perLoad[0], rolling.perLoad[1], 0);
    const Vec6 carriedResponse = mobility_ * carried;
    double largest = 0;
    for (NormalRow& row : rows()) {
        if (row.mobility <= 0) {
            continue;
        }
        const double loaded = row.mobility + row.jacobian.dot(carriedResponse);
        const bool carries = loaded > jammingShare * row.mobility;
        const double wanted =
            -(row.jacobian.dot(twist) + row.bias) / (carries ? loaded : row.mobility);
        const double added = std::max(wanted, row.least - row.impulse);
        row.impulse = std::max(row.impulse + added, row.least);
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

double ContactBlock::relax() {
    Vec6 now = twist();
    Vec6 change = Vec6::Zero();
    const double byNormals = relaxNormals(now, change);
    const double pressing = load();
    const double byRolling = relaxFriction<3>(rolling, mobility_, pressing, now, change);
    const double bySliding = relaxFriction<0>(sliding, mobility_, pressing, now, change);
    push(change);
    return std::max({byNormals, byRolling, bySliding});
}

Row ContactBlock::rowAlong(const Vec6& jacobian) const {
    const Spatial world = toWorld(jacobian);
    return {a,
            b,
            {world.linear, world.angular + armA_.cross(world.linear)},
            {-world.linear, -world.angular - armB_.cross(world.linear)}};
}

} // namespace polhode
