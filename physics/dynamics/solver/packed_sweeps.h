#pragma once

#include "physics/dynamics/solver/colouring.h"
#include "physics/dynamics/solver/constraints.h"
#include "physics/dynamics/solver/packed_contact.h"

#include <vector>

namespace polhode {

/// Gauss-Seidel sweeps of a copy of the contacts, eight at a time. They obey the same laws, so this
/// is only a quicker way towards the same answer. Its storage is reused.
class PackedSweeps {
public:
    /// Returns whether packs could reach this tolerance, and for less than other sweeps. If so, it
    /// has shared the contacts out among them.
    bool plan(const Constraints& constraints, double tolerance);
    /// The least change (m/s) that is clear of rounding, if the planned contacts start this far
    /// out.
    double resolution(double error) const;
    /// Copies the planned contacts.
    void pack();

    /// It first carries the impulses on by this share of their last change: see `SweepMomentum`.
    SweepResult sweep(double share);

    /// Gives the contacts their new impulses. The bodies are pushed in double precision, so they
    /// keep their momentum.
    void unpack() const;

private:
    struct Plan {
        std::array<ContactBlock*, packSize> blocks;
        std::size_t count = 0;
        std::size_t rows = 0;
        bool rolls = false;
    };

    bool colour();
    int slotOf(const SolverBody& body) const;
    void packLane(const ContactBlock& block, std::size_t lane, PackedContact& pack) const;

    const Constraints* constraints_ = nullptr;
    double cost_ = 0;
    double fastest_ = 0; ///< the largest speed that an impulse gives (m/s)
    double unit_ = 1;    ///< of mass, which keeps the numbers within range
    float freedomY_ = 1;
    std::vector<Colours> colours_; ///< by slot
    std::vector<Plan> plans_;
    std::vector<PackedContact> packs_;
    std::vector<PackedNormal> rows_;
    std::vector<PackedFriction> rollings_;
    std::vector<Pack> motions_; ///< by slot, and then their values before and their directions
};

} // namespace polhode
