// What the force laws add up to on one body.
#pragma once

#include "physics/dynamics/model/force_laws.h"

namespace polhode {

/// A sum of loads, or of their impulses. It is kept for each ledger account, so that their work can
/// be booked (entered in the energy ledger).
class Loads {
public:
    void clear();
    void add(const ForceLaw& law, const Load& load, double factor = 1);

    const Spatial& total() const { return total_; }
    /// Books their work on a body that has this mean velocity for `duration`.
    void book(const Spatial& velocity, double duration, Ledger& ledger) const;
    /// The same for a body that is not dynamic: whatever moves it does the work against them.
    void bookOnDriven(const Spatial& velocity, double duration, Ledger& ledger) const;

private:
    Spatial total_;
    std::array<Spatial, Ledger::size> byAccount_;
    unsigned used_ = 0; ///< a bit for each account that has a load
    Ledger sources_;    ///< the power that is not the wrenches' work, such as a wind's
};

/// Books the work that a moving medium, such as the wind, does: as a drive, and as an equal loss
/// under `account`.
void bookMedium(Account account, double work, Ledger& ledger);

/// The laws that act on one body during a tick, other than the uniform fields.
class ActingLaws {
public:
    /// Its storage is reused.
    void gather(const ForceLaws& all, int body, const BodyModel& model, const BodyState& state);
    void clear() { laws_.clear(); }
    void add(const ForceLaw& law) { laws_.push_back(&law); }

    bool empty() const { return laws_.empty(); }
    ForceLaws::List list() const { return laws_; }

    /// Replaces `loads` with theirs, whose work is booked once the kick's mean velocity is known.
    void findLoads(const Subject& body, Loads& loads) const;
    /// Their sum. Their power on the body as it moves now is booked in `powers`.
    Spatial loadOn(const Subject& body, Ledger& powers) const;
    double fastestRate(const Subject& body) const;
    bool dependOnTurning(const BodyModel& model) const;
    double nextSwitch(const Subject& body) const;

private:
    std::vector<const ForceLaw*> laws_;
};

} // namespace polhode
