#pragma once

#include "physics/dynamics/exact/island_stage.h"
#include "physics/dynamics/exact/lone_top/dormand_prince.h"
#include "physics/dynamics/exact/lone_top/tip_motion.h"

#include <optional>

namespace polhode {

/// Takes a whole tick in a few high-order steps, if each of an island's bodies is a top that stays
/// on its tip and touches nothing else (see `TipMotion`). Force laws, springs and slack ropes may
/// link them. Its storage is reused.
class LoneTopStepper {
public:
    /// For any other island it changes no motion, and returns false.
    bool advance(Island& island, double duration);

private:
    template <class Value>
    using ByStage = std::array<Value, dormand_prince::stages>;

    struct Top {
        Top(const Contact& contact, const Ring& tip, const Vec3& fall)
            : motion(contact, tip, fall), state(motion.start()), trial(state) {}

        TipMotion motion;
        TipVector state;
        TipVector trial;
        ByStage<TipVector> rates;
        ByStage<Vec6> forces;         ///< the contact's normal force, and its friction
        Vec6 impulses = Vec6::Zero(); ///< of those, so far
    };

    /// Returns whether each body is on a tip of its own, and no joint has a lock.
    bool findTips();
    void begin();
    const Kinematics& groundOf(std::size_t top) const {
        return stage_.bodies[island_->slotOf(*island_->contacts[top]->b)];
    }
    /// At the tops' trial states, this far into the tick (s).
    void findRates(std::size_t stage, double elapsed);
    void findLoads(bool endsStep, Ledger& powers);
    template <std::size_t Stage>
    void takeStagesFrom(double step);
    std::optional<double> tryStep(double step);
    void store(double duration);

    Island* island_ = nullptr;
    IslandStage stage_;
    // By slot.
    std::vector<const Ring*> tips_;
    std::vector<Top> tops_;
    std::vector<Spatial> wrenches_;

    bool isLoaded_ = false; ///< by anything but the uniform fields
    bool isSmooth_ = true;
    double elapsed_ = 0;
    ByStage<Ledger> powers_;
    Ledger books_;
};

} // namespace polhode
