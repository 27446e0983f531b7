#pragma once

#include "physics/dynamics/exact/island.h"

#include <vector>

namespace polhode {

/// An island's bodies at one stage of a Runge-Kutta step, as the force laws see them. Its storage
/// is reused.
class IslandStage : public Configuration {
public:
    std::vector<Kinematics> bodies; ///< by slot; the integrator places the dynamic ones

    /// Starts from the bodies as the tick begins.
    void begin(const Island& island);
    /// Moves the time, and the kinematic bodies, to this far into the tick (s).
    void moveTo(double elapsed);
    /// Gives each slot the wrench of its laws, other than the uniform fields, and books their
    /// power.
    void findLoads(std::span<Spatial> wrenches, Ledger& powers) const;
    /// Whatever moves a kinematic body does the work against the wrench on it.
    void bookDriver(std::size_t slot, const Spatial& wrench, Ledger& powers) const {
        powers.book(Account::Drive, -power(wrench, bodies[slot].velocity));
    }

    Kinematics of(int body) const override { return bodies[island_->slots[body + 1]]; }

private:
    const Island* island_ = nullptr;
    double time_ = 0;
};

} // namespace polhode
