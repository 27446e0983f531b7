#include "physics/dynamics/solver/packed_sweeps.h"

#include <algorithm>
#include <cstring>

namespace polhode {
namespace {

/// In relaxations of one contact.
constexpr double packCost = 0.4;
constexpr double packedRowCost = 0.06;

/// Packed sweeps must cost under this share of the others, as the contacts have to be copied.
constexpr double packedCostShare = 0.7;

/// Changes under this share of the largest speed that an impulse gives may be rounding.
constexpr double singleRounding = 1e-6;
/// This share of a friction's mobility is added to each row. That changes no answer, and keeps the
/// matrix regular where a row has no friction or cannot move.
constexpr float addedMobility = 1e-6F;

void put(Pack& pack, std::size_t lane, double value) {
    pack.lanes[lane] = static_cast<float>(value);
}

void put(PackVec& pack, std::size_t lane, double x, double y, double z) {
    put(pack.x, lane, x);
    put(pack.y, lane, y);
    put(pack.z, lane, z);
}

void put(PackVec& pack, std::size_t lane, const Vec3& value) {
    put(pack, lane, value.x(), value.y(), value.z());
}

void put(PackSymmetric& pack, std::size_t lane, const Mat3& value) {
    put(pack.diagonal, lane, value(0, 0), value(1, 1), value(2, 2));
    put(pack.across, lane, value(1, 2), value(0, 2), value(0, 1));
}

/// With a third row of zeros, for rolling.
template <int N>
Vec3 padded(const Eigen::Matrix<double, N, 1>& rows) {
    return {rows[0], rows[1], N == 3 ? rows[N - 1] : 0};
}

/// As it is in the block, whose rows for it start at `First`. `scaleFriction` completes it.
template <int First, int N>
void packFriction(const DryFriction<N>& friction, const ContactBlock& block, const Vec6& twist,
                  double unit, std::size_t lane, PackedFriction& pack) {
    Mat3 mobility = Mat3::Zero();
    mobility.topLeftCorner<N, N>() = unit * block.mobility().block<N, N>(First, First);
    put(pack.mobility, lane, mobility);
    put(pack.impulse.now, lane, (1 / unit) * padded(friction.impulse));
    put(pack.axes, lane, padded(friction.axes));
    put(pack.bias, lane, padded<N>(friction.bias + twist.segment<N>(First)));
    put(pack.heading, lane, padded(friction.perLoad));
    put(pack.steadyLoad, lane, friction.isSteady() ? friction.steadyLoad / unit : -1);
    Vec3 gauge = Vec3::Zero();
    for (int k = 0; k < N; ++k) {
        gauge[k] = unit * speedOf(block.mobility().col(First + k));
    }
    put(pack.gauge, lane, gauge);
}

template <int N>
void unpackFriction(const PackedFriction& pack, std::size_t lane, double unit, double load,
                    DryFriction<N>& friction) {
    if (!friction.acts()) {
        return;
    }
    const auto unscaled = [&](const PackVec& scaled) -> Eigen::Matrix<double, N, 1> {
        return friction.axes.cwiseProduct(
            Vec3(scaled.x.lanes[lane], scaled.y.lanes[lane], scaled.z.lanes[lane]).head<N>());
    };
    if (pack.steadyLoad.lanes[lane] >= 0) {
        friction.impulse = load * friction.perLoad;
        return;
    }
    friction.steadyLoad = -1;
    friction.stuck = load > 0 && pack.slips.lanes[lane] == 0;
    friction.impulse = unit * unscaled(pack.impulse.now);
    friction.perLoad = (friction.stuck ? 0 : 1) * unscaled(pack.heading);
}

POLHODE_INLINE void scaleFriction(PackedFriction& friction) {
    const PackVec& axes = friction.axes;
    const PackVec inverse{inverseOrZero(axes.x), inverseOrZero(axes.y), inverseOrZero(axes.z)};
    PackSymmetric& mobility = friction.mobility;
    friction.trace = dot(axes * axes, mobility.diagonal);
    friction.scale = inverseOrZero(friction.trace, filled(leastSingle));
    const Pack added = filled(addedMobility);
    mobility = {friction.scale * (axes * axes * mobility.diagonal) + PackVec{added, added, added},
                friction.scale *
                    (PackVec{axes.y * axes.z, axes.x * axes.z, axes.x * axes.y} * mobility.across)};
    friction.impulse.now = inverse * friction.impulse.now;
    friction.impulse.before = friction.impulse.now;
    friction.bias = friction.scale * (axes * friction.bias);
    friction.gauge = axes * friction.gauge;
    friction.heading = inverse * friction.heading;
    friction.slips = dot(friction.heading, friction.heading) > 0;
    friction.weigh(friction.heading);
}

/// The rows are given in the block's frame. This turns them into the world's.
POLHODE_INLINE void completePack(PackedContact* pack) {
    scaleFriction(pack->sliding);
    if (pack->rolling != nullptr) {
        scaleFriction(*pack->rolling);
    }
    const auto& [first, second, normal] = pack->frame;
    for (PackedNormal& row : pack->rows) {
        row.normal = row.normal.x * first + row.normal.y * second + row.normal.z * normal;
        row.moment = row.moment.x * first + row.moment.y * second + row.moment.z * normal;
        row.slip = pack->sliding.scale * (pack->sliding.axes * row.slip);
        row.impulse.before = row.impulse.now;
    }
}

POLHODE_INLINE SweepResult sweepPacks(std::span<PackedContact> packs, std::span<Pack> motions,
                                      float freedomY, float share) {
    const std::size_t slots = motions.size() / 3;
    for (std::size_t i = 0; i < slots; ++i) {
        carryOn(motions[i], motions[slots + i], motions[2 * slots + i], share);
    }
    Pack largest;
    Pack energy;
    for (PackedContact& pack : packs) {
        const Pack change = pack.relax(motions.data(), freedomY, share);
        largest = larger(largest, change);
        energy += change * change * pack.mass;
    }
    SweepResult result;
    for (std::size_t lane = 0; lane < packSize; ++lane) {
        result.change = std::max<double>(result.change, largest.lanes[lane]);
        result.energy += energy.lanes[lane];
    }
    return result;
}

} // namespace

int PackedSweeps::slotOf(const SolverBody& body) const {
    return body.dynamic ? static_cast<int>(&body - constraints_->bodies.data()) + 1 : 0;
}

// It fails if a body has too many contacts, which would leave the packs nearly empty.
bool PackedSweeps::colour() {
    colours_.assign(constraints_->bodies.size() + 1, 0);
    plans_.clear();
    fastest_ = 0;
    std::array<std::size_t, mostColours> open; // the plan that each colour is filling
    Colours used = 0;
    for (ContactBlock* block : constraints_->blocks) {
        const std::size_t free =
            takeColour(colours_[slotOf(*block->a)], colours_[slotOf(*block->b)]);
        if (free == mostColours) {
            return false;
        }
        const Colours bit = Colours{1} << free;
        colours_[0] = 0;
        if ((used & bit) == 0 || plans_[open[free]].count == packSize) {
            used |= bit;
            open[free] = plans_.size();
            plans_.emplace_back();
        }
        Plan& plan = plans_[open[free]];
        plan.blocks[plan.count++] = block;
        plan.rows = std::max(plan.rows, block->rows().size());
        plan.rolls = plan.rolls || block->rolling.acts();
        fastest_ = std::max(fastest_, block->strictness * block->load() * block->mobility()(5, 5));
    }
    return true;
}

bool PackedSweeps::plan(const Constraints& constraints, double tolerance) {
    if (!constraints.rows.empty()) {
        return false;
    }
    constraints_ = &constraints;
    double affordable = 0;
    for (const ContactBlock* block : constraints.blocks) {
        affordable += packedCostShare * sweepCostOf(*block);
    }
    const double fewestPacks =
        std::max(static_cast<double>(constraints.blocks.size()) / packSize, 2.0);
    if (fewestPacks * (packCost + packedRowCost) > affordable || !colour()) {
        return false;
    }
    cost_ = 0;
    for (const Plan& plan : plans_) {
        cost_ += packCost + packedRowCost * static_cast<double>(plan.rows);
    }
    return cost_ <= affordable && resolution(0) <= tolerance;
}

double PackedSweeps::resolution(double error) const {
    return singleRounding * std::max(fastest_, error);
}

void PackedSweeps::packLane(const ContactBlock& block, std::size_t lane,
                            PackedContact& pack) const {
    pack.slotsA[lane] = slotOf(*block.a);
    pack.slotsB[lane] = slotOf(*block.b);
    for (int k = 0; k < 3; ++k) {
        put(pack.frame[k], lane, block.frame().row(k));
    }
    put(pack.armA, lane, block.armA());
    put(pack.armB, lane, block.armB());
    for (const auto& [body, packed] : {std::pair(block.a, &pack.a), std::pair(block.b, &pack.b)}) {
        if (body->dynamic) {
            put(packed->inverseMass, lane, unit_ * body->inverseMass.x());
            put(packed->inverseInertia, lane, unit_ * body->inverseInertia);
        }
    }
    put(pack.strictness, lane, block.strictness);
    put(pack.mass, lane, 1 / (unit_ * block.mobility()(5, 5)));
    const Vec6 twist = block.twist();
    packFriction<0>(block.sliding, block, twist, unit_, lane, pack.sliding);
    if (pack.rolling != nullptr) {
        packFriction<3>(block.rolling, block, twist, unit_, lane, *pack.rolling);
    }
    const std::span rows = block.rows();
    for (std::size_t k = 0; k < rows.size(); ++k) {
        const NormalRow& row = rows[k];
        PackedNormal& packed = pack.rows[k];
        put(packed.impulse.now, lane, row.impulse / unit_);
        put(packed.normal, lane, row.jacobian[0], row.jacobian[1], row.jacobian[5]);
        put(packed.moment, lane, row.jacobian[3], row.jacobian[4], row.jacobian[2]);
        put(packed.slip, lane, unit_ * row.response.head<3>());
        put(packed.bias, lane, row.jacobian.dot(twist) + row.bias);
        put(packed.mobility, lane, row.given ? 0 : unit_ * row.mobility);
        put(packed.compliance, lane, unit_ * row.compliance);
        for (std::size_t j = 0; j < k; ++j) {
            put(packed.coupling[j], lane, unit_ * row.jacobian.dot(rows[j].response));
        }
    }
}

void PackedSweeps::pack() {
    std::size_t rowCount = 0;
    std::size_t rollingCount = 0;
    for (const Plan& plan : plans_) {
        rowCount += plan.rows;
        rollingCount += plan.rolls ? 1 : 0;
    }
    packs_.resize(std::max(packs_.size(), plans_.size()));
    rows_.resize(std::max(rows_.size(), rowCount));
    rollings_.assign(rollingCount, {});
    motions_.assign(3 * colours_.size(), {});
    const Vec3& inverseMass = constraints_->blocks.front()->a->inverseMass;
    unit_ = 1 / inverseMass.x();
    freedomY_ = inverseMass.y() > 0 ? 1 : 0;

    PackedNormal* rows = rows_.data();
    PackedFriction* rolling = rollings_.data();
    for (std::size_t i = 0; const Plan& plan : plans_) {
        PackedContact& pack = packs_[i++];
        std::memset(static_cast<void*>(&pack), 0, sizeof(pack));
        pack.rows = {std::exchange(rows, rows + plan.rows), plan.rows};
        std::memset(static_cast<void*>(pack.rows.data()), 0, pack.rows.size_bytes());
        pack.rolling = plan.rolls ? rolling++ : nullptr;
        for (std::size_t lane = 0; lane < plan.count; ++lane) {
            packLane(*plan.blocks[lane], lane, pack);
        }
        vectorised<completePack>(&pack);
    }
}

SweepResult PackedSweeps::sweep(double share) {
    SweepResult result =
        vectorised<sweepPacks>(std::span(packs_).first(plans_.size()), std::span(motions_),
                               freedomY_, static_cast<float>(share));
    result.cost = cost_;
    return result;
}

void PackedSweeps::unpack() const {
    for (std::size_t i = 0; const Plan& plan : plans_) {
        const PackedContact& pack = packs_[i++];
        for (std::size_t lane = 0; lane < plan.count; ++lane) {
            ContactBlock& block = *plan.blocks[lane];
            Vec6 wrench = -block.frictionWrench();
            for (std::size_t k = 0; NormalRow & row : block.rows()) {
                const double impulse =
                    row.given ? row.impulse : unit_ * pack.rows[k].impulse.now.lanes[lane];
                wrench += (impulse - std::exchange(row.impulse, impulse)) * row.jacobian;
                ++k;
            }
            const double load = block.load();
            unpackFriction(pack.sliding, lane, unit_, load, block.sliding);
            if (pack.rolling != nullptr) {
                unpackFriction(*pack.rolling, lane, unit_, load, block.rolling);
            }
            block.push(wrench + block.frictionWrench());
        }
    }
}

} // namespace polhode
