#pragma once

#include "physics/dynamics/model/loads.h"
#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"

namespace polhode {

/// How a stride takes the laws that act on a body, other than the uniform fields.
enum class Loading : std::uint8_t {
    None,
    Held,     ///< they are steady and gentle, so their value in its middle serves throughout
    Followed, ///< they are worked out in each sub-step
};

/// The loads that a stride holds constant, by the midpoint rule. Each thread needs its own.
class HeldLoads {
public:
    /// `run` has the state as the stride begins.
    HeldLoads(const Configuration& run, double duration) : run_(run), duration_(duration) {}

    /// For a stride that is no longer than this one.
    Loading loadingOf(int body);
    const Loads& loadsOn(int body);

private:
    /// Returns whether there are any.
    bool gatherLaws(int body);
    double time() const { return run_.tickStart.state->time(); }
    /// The body as it is foreseen to be, this long into the stride.
    Subject foresee(int body, double lead) const;

    const Configuration& run_;
    double duration_;
    ActingLaws laws_;
    Loads loads_;
};

} // namespace polhode
