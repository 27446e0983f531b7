#pragma once

#include "physics/dynamics/approximate/contact_batch.h"
#include "physics/dynamics/approximate/contact_finder.h"
#include "physics/dynamics/approximate/dissection.h"
#include "physics/dynamics/approximate/held_loads.h"
#include "physics/dynamics/approximate/stride.h"
#include "physics/dynamics/approximate/stride_joint.h"
#include "physics/dynamics/solver/constraint_solver.h"

#include <span>
#include <vector>

namespace polhode {

/// Advances every approximate body by one stride. No result depends on what it holds from an
/// earlier stride.
class StrideSolver final : public Configuration {
public:
    /// Finds the contacts among the broad phase's pairs, and tightens `limits` to suit them.
    void load(const Model& model, const State& state, const StridePairs& near,
              StrideLimits& limits);

    /// Throws `DivergenceError`.
    Stride run(const Model& model, const State& state, int ticks, const StrideLimits& limits);

    /// For each of `BodySets::approximate`: the most that any of its surface moved in the last run.
    std::span<const double> travels() const { return travels_; }

    Kinematics of(int body) const override;

private:
    void assignSlots(const State& state);
    void loadBodies(const Model& model, const State& state, StrideLimits& limits);
    void setLanes(std::size_t slot);
    int slotOf(int body, const Model& model, const State& state);
    void fileContacts(const Model& model, const State& state, StrideLimits& limits);
    void findJoints(const Model& model, const State& state, StrideLimits& limits);
    void findLaws(const Model& model, const State& state, StrideLimits& limits);
    void findFootings(const Model& model);
    void shareOutPacks();
    void holdLoads(std::size_t from, std::size_t until);
    void prepare(const Model& model, const State& state, double duration, double kick);

    void kick(const Model& model, double from, double scale, const Pass& pass, bool first);
    void closeKick(const Model& model, double fallTime, double bounceSpeed, Ledger& ledger);
    void drift(const Model& model, const Pass& pass);
    void solveJoints(const Pass& pass);
    bool contactsBreakJoints(const Model& model);
    void synchroniseLoaded(const Model& model);
    void ease(const Model& model, const State& state, Ledger& ledger, std::span<BodyState> results);

    void storeResults(const Model& model, const State& state, const Pass& pass, Stride& stride,
                      std::span<BodyState> results);
    Ledger bookHeldLoads(const State& state, std::size_t from, std::size_t until) const;
    /// For a range of slots. Returns false if any has diverged.
    bool storeBodies(const Model& model, const State& state, std::size_t from, std::size_t until,
                     std::span<BodyState> results);
    std::vector<Reaction> recordTouches(std::span<const ContactEntry> members,
                                        std::span<const ContactOutcome> outcomes,
                                        std::span<BodyState> results) const;

    ContactFinder finder_;
    Dissection dissection_;
    std::vector<ContactBatch> batches_; ///< for each part
    ContactBatch::Setting setting_{};
    int contactCount_ = 0;
    bool anyEasing_ = false;
    std::vector<char> touched_; ///< for each dynamic slot, whether it has a contact
    std::vector<Colours> colours_;
    Recycler<std::vector<WarmStart>> warmStarts_;
    PackStore<PageAllocator> packs_; ///< the batches divide it up

    Scratch<StrideBody> bodies_; ///< by slot, the dynamic ones first
    Recycler<std::vector<BodyState>> results_;
    std::vector<double> travels_;
    std::size_t dynamicCount_ = 0;
    std::vector<int> slots_;  ///< at body index + 1 (0 is the world): its slot, or -1
    std::vector<int> listed_; ///< for each dynamic slot, its index in `BodySets::approximate`
    BodyLanes lanes_;
    StrideClock clock_;
    /// For each slot, how much farther (rad) it may turn before its inertia is refreshed.
    std::vector<float> turnLeft_;
    std::vector<Loading> loadings_; ///< for each dynamic slot
    bool holdsLoads_ = false;
    /// The slots that have joints or loads that are followed, and so are kept up to date.
    std::vector<int> loaded_;

    std::vector<int> jointIndices_;
    std::vector<StrideJoint> joints_;
    std::vector<SolverBody> jointedBodies_; ///< for each of `loaded_`, and last for all scenery
    ConstraintSolver jointSolver_;
};

/// A body's world inertia is refreshed once it has turned this far (rad), so a pile at rest never
/// recomputes its effective masses.
inline float inertiaRefreshAngle(bool crowded) {
    return crowded ? 0.03F : 1e-3F;
}

} // namespace polhode
