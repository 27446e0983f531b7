#include "physics/core/variants.h"
#include "physics/dynamics/forces/face_drag.h"
#include "physics/dynamics/forces/laws.h"
#include "physics/scene/soft_body/soft_mesh.h"

namespace polhode {

namespace {

/// A load is held for a tick, so no node may bob faster than this (rad/s).
constexpr double fastestBobbing = 200;

/// How the nodes of one soft body dip into one fluid. Each has its mass's share of the volume at
/// rest, spread evenly over a height about it.
class WetNodes {
public:
    WetNodes(const Fluid& fluid, const SoftBody& body, const SoftBodyModel& model,
             const World& world)
        : box_(fluid.bounds()), id_(body.id) {
        const double thickness = 2 * model.radius;
        volume_ =
            std::visit(Overloaded{[&](const Cloth& cloth) { return cloth.size.prod() * thickness; },
                                  [&](const SoftRing& ring) {
                                      return 2 * pi * ring.radius * pi * square(model.radius);
                                  },
                                  [](const Lattice& block) { return block.size.prod(); }},
                       body.form);
        const double cell =
            std::holds_alternative<Lattice>(body.form) ? model.shortestEdge : thickness;
        height_ = std::max(std::isfinite(cell) ? cell : thickness,
                           fluid.density * volume_ / model.totalMass * world.gravity.norm() /
                               square(fastestBobbing));
    }

    Id id() const { return id_; }
    double volume() const { return volume_; }

    double shareAt(const Vec3& place) const {
        return isAbreast(place)
                   ? shareUnder(box_.max().z() - place.z()) - shareUnder(box_.min().z() - place.z())
                   : 0;
    }

    /// The integral of that share down to a place (m).
    double depthAt(const Vec3& place) const {
        return isAbreast(place)
                   ? depthUnder(box_.max().z() - place.z()) - depthUnder(box_.min().z() - place.z())
                   : 0;
    }

    /// Whether a place is within the fluid's sides, at any height.
    bool isAbreast(const Vec3& place) const {
        return box_.contains(Vec3(place.x(), place.y(), box_.max().z()));
    }

private:
    double shareUnder(double depth) const { return std::clamp(0.5 + depth / height_, 0.0, 1.0); }
    double depthUnder(double depth) const {
        return depth > height_ / 2 ? depth : height_ / 2 * square(shareUnder(depth));
    }

    Bounds box_;
    Id id_;
    double volume_ = 0;
    double height_ = 0;
};

/// A field that acts on the nodes of one soft body alone.
class WetNodeLaw : public ForceLaw {
public:
    WetNodeLaw(Account ledgerAccount, WetNodes nodes)
        : ForceLaw(ledgerAccount, std::nullopt), nodes_(std::move(nodes)) {}

    bool actsOn(const BodyModel& /*model*/, const BodyState& /*state*/) const override {
        return false;
    }
    Load loadOn(const Subject& /*body*/) const override { return {}; }

protected:
    const WetNodes& nodes() const { return nodes_; }

    /// In the middle of the time for which the load is held.
    NodeValues sharesOf(const SoftBodyState& state, double duration) const {
        NodeValues shares(state.positions.rows());
        for (Eigen::Index i = 0; i < shares.size(); ++i) {
            shares[i] =
                nodes_.shareAt(state.positions.row(i) + duration / 2 * state.velocities.row(i));
        }
        return shares;
    }

private:
    WetNodes nodes_;
};

class NodeBuoyancy final : public WetNodeLaw {
public:
    /// `lift` is the force on all of it, for each kilogram of its mass.
    NodeBuoyancy(WetNodes wet, Vec3 lift)
        : WetNodeLaw(Account::Potential, std::move(wet)), lift_(std::move(lift)) {}

    bool loadNodes(const SoftBodyModel& model, const SoftBodyState& state, double /*time*/,
                   double duration, NodeLoad& load) const override {
        if (model.id != nodes().id()) {
            return false;
        }
        load.medium.setZero();
        load.forces =
            (sharesOf(state, duration).cwiseProduct(model.mass) * lift_.transpose()).cast<float>();
        load.startPositions = state.positions;
        return true;
    }

    /// As for a rigid body: slipping in or out sideways changes the potential with no force, and
    /// the lift of a slanting gravity has a level part that has no potential.
    double driveOfNodes(const SoftBodyModel& model, const SoftBodyState& state,
                        const NodeLoad& load) const override {
        double work = 0;
        for (Eigen::Index i = 0; i < model.mass.size(); ++i) {
            const Vec3 from = load.startPositions.row(i);
            const Vec3 to = state.positions.row(i);
            const Vec3 force = load.forces.row(i).cast<double>();
            work += force.head<2>().dot((to - from).head<2>());
            if (nodes().isAbreast(from) != nodes().isAbreast(to)) {
                work += force.z() * (to - from).z() +
                        model.mass[i] * lift_.z() * (nodes().depthAt(to) - nodes().depthAt(from));
            }
        }
        return work;
    }

    double potentialOfNodes(const SoftBodyModel& model, const SoftBodyState& state) const override {
        double energy = 0;
        for (Eigen::Index i = 0; model.id == nodes().id() && i < model.mass.size(); ++i) {
            energy += model.mass[i] * lift_.z() * nodes().depthAt(state.positions.row(i));
        }
        return energy;
    }

private:
    Vec3 lift_;
};

/// The wet share of the drag on its faces, and of Stokes' drag on the whole.
class NodeFluidDrag final : public WetNodeLaw {
public:
    NodeFluidDrag(WetNodes wet, double faceFactor, double stokesRate)
        : WetNodeLaw(Account::Fluid, std::move(wet)), faceFactor_(faceFactor),
          stokesRate_(stokesRate) {}

    bool loadNodes(const SoftBodyModel& model, const SoftBodyState& state, double /*time*/,
                   double duration, NodeLoad& load) const override {
        const NodeValues shares =
            model.id == nodes().id() ? sharesOf(state, duration) : NodeValues();
        if (shares.isZero(0)) {
            return false;
        }
        load.medium.setZero();
        findFaceDrag(model, state, faceFactor_, duration, load);
        // Held for a tick, it takes as much of the speed as it would if it faded with that.
        const double slowing = -math::expm1(-stokesRate_ * duration) / duration;
        load.forces =
            shares.cast<float>().asDiagonal() *
            (load.forces - (slowing * model.mass.asDiagonal() * state.velocities).cast<float>());
        return true;
    }

private:
    double faceFactor_;
    double stokesRate_; ///< (1/s)
};

} // namespace

void addSoftBodyFluids(Model& model) {
    for (const Fluid& fluid : model.scene->fluids) {
        for (std::size_t i = 0; i < model.softBodies.size(); ++i) {
            const SoftBodyModel& soft = model.softBodies[i];
            const WetNodes wet(fluid, model.scene->softBodies[i], soft, model.world);
            const double stokes =
                6 * pi * fluid.viscosity * math::cbrt(3 * wet.volume() / (4 * pi));
            model.laws.add<NodeBuoyancy>(wet, -fluid.density * wet.volume() / soft.totalMass *
                                                  model.world.gravity);
            model.laws.add<NodeFluidDrag>(wet, fluid.density * soft.faceDrag,
                                          stokes / soft.totalMass);
        }
    }
}

} // namespace polhode
