#include "physics/dynamics/exact/impacts/cascade.h"

#include "physics/dynamics/exact/impacts/collapse_watch.h"
#include "physics/dynamics/exact/impacts/recoil.h"
#include "physics/dynamics/model/energy.h"

#include <algorithm>

namespace polhode {
namespace {

/// Impacts whose speeds and times agree to this share are simultaneous, so symmetry is kept.
constexpr double simultaneousShare = 1e-6;
/// A contact stops bouncing once its rebound would return less than the square of this, as a
/// fraction of the energy that the cascade's first impact lost.
constexpr double diedAwayShare = 0.01;
/// A closing speed under this share of the bodies' speed is rounding in the contact's normal.
constexpr double normalRounding = 1e-7;
/// And so is one under this (m/s), which would cross an atom in a tenth of a second.
constexpr double roundingSpeed = 1e-9;
/// A contact is wedged if its total impulse exceeds this multiple of the struck bodies' momentum.
constexpr double wedgedImpulseShare = 30;

/// While a gap closes, the bodies pass each other and its normal turns. A ball that rolls towards a
/// seam even seems to close on its edge. So an impact is only foreseen where that turn is under
/// this share of the angle of approach.
constexpr double foreseenTurnShare = 0.05;

bool isHeadOn(const Contact& contact, double gap, double closing) {
    return square(contact.startSpeed) * gap <= foreseenTurnShare * contact.size * square(closing);
}

/// The gap across which any impact is taken at once. Where there is `slack`, that is as far as no
/// seam's edge is seen, since so short a wait is not worth a step of the whole crowd.
double touchingGapOf(double slack) {
    return std::clamp(slack, closedGap, seamTolerance);
}

/// Whether a joint needs an impact: a rope snaps taut, a limit is hit, or the joint started with
/// velocities that it forbids.
bool isJerked(const JointConstraint& joint) {
    return joint.violationSpeed() > fastestLanding;
}

} // namespace

void Cascade::setLandingSpeed(Contact& contact) const {
    const auto blowOn = [this](const Mover* mover) {
        return prepared_ && mover->isDynamic() ? bodies_[island_->slotOf(*mover)].hardestBlow : 0;
    };
    const double e = contact.material.restitution;
    const double blow = std::max(blowOn(contact.a), blowOn(contact.b));
    const double diedAway = blow > 0 ? diedAwayShare * blow * std::sqrt(1 - e * e) / e : 0;
    const double noise = (contact.memory.solved ? noiseFactor * island_->tolerance : 0) +
                         normalRounding * contact.startSpeed + roundingSpeed;
    contact.landingSpeed = std::min(
        fastestLanding, std::max({contact.closingAcceleration * tickLength / 2, diedAway, noise}));
}

std::optional<Cascade::Approach> Cascade::approachOf(int number) const {
    const Contact& contact = *island_->contacts[number];
    if (contact.entangled) {
        return std::nullopt;
    }
    const Manifold& manifold = contact.now();
    const double slack = island_->impactSlack(contact);
    Approach soonest{infinity, 0, number, contacts_[number].version};
    double gap = 0;
    for (int i = 0; i < manifold.size(); ++i) {
        const ContactPoint& point = manifold[i];
        const double speed = point.gap <= std::max(slack, closedGap) ? -contact.startRate[i] : 0;
        if (speed > contact.landingSpeed) {
            const Approach own{point.gap <= closedGap
                                   ? 0
                                   : point.gap / (speed + contact.closingAcceleration * horizon_),
                               speed, number, soonest.version};
            const bool due = point.gap <= touchingGapOf(slack) ||
                             (own.wait <= std::min(horizon_, tickLength - contact.timeSkipped) &&
                              isHeadOn(contact, point.gap, speed));
            if (due && soonest < own) {
                soonest = own;
                gap = own.wait > 0 ? point.gap : 0;
            }
        }
    }
    if (isBetweenLayers(contact) && contact.closedPoints().any()) {
        const double speed = bladeClosingSpeed(contact);
        if (speed > fastestLanding) {
            soonest = {0, std::max(speed, soonest.speed), number, soonest.version};
        }
    }
    if (soonest.speed == 0) {
        return std::nullopt;
    }
    for (int i = 0; i < manifold.size(); ++i) {
        soonest.points[i] = manifold[i].gap <= gap + closedGap;
    }
    return soonest;
}

void Cascade::queue(int number) {
    ++contacts_[number].version;
    setLandingSpeed(*island_->contacts[number]);
    if (const auto approach = approachOf(number)) {
        heap_.push_back(*approach);
        std::ranges::push_heap(heap_, std::less());
    }
}

/// Builds the adjacency lists and records, which only a step with an impact needs.
void Cascade::prepare() {
    const auto fill = [this](GroupedLists& lists, const auto& items, auto moversOf) {
        entries_.clear();
        for (int i = 0; i < std::ssize(items); ++i) {
            for (const Mover* mover : moversOf(items[i])) {
                if (mover->isDynamic()) {
                    entries_.emplace_back(island_->slotOf(*mover), i);
                }
            }
        }
        lists.fill(static_cast<int>(island_->dynamicCount), entries_);
    };
    fill(contactsOf_, island_->contacts,
         [](const Contact* contact) { return std::array{contact->a, contact->b}; });
    fill(jointsOf_, island_->joints,
         [](const JointConstraint& joint) { return std::array{joint.a, joint.b}; });
    bodies_.assign(island_->dynamicCount, {});
    lastStrikeOfJoint_.assign(island_->joints.size(), -1);
    strikeCount_ = 0;
    mass_ = energy_ = drivenSpeed_ = 0;
    prepared_ = true;
}

void Cascade::beginStrike(double speed) {
    ++strikeCount_;
    strike_.clear();
    strike_.speed = speed;
    struck_.clear();
}

void Cascade::include(Mover& mover) {
    if (!mover.isDynamic()) {
        drivenSpeed_ = std::max(drivenSpeed_, mover.speed());
        return;
    }
    const int last = std::exchange(bodies_[island_->slotOf(mover)].lastStrike, strikeCount_);
    if (last < 0) {
        mass_ += mover.model->mass;
        energy_ += kineticEnergy(*mover.model, mover.velocity());
    }
    if (last != strikeCount_) {
        strike_.movers.push_back(&mover);
    }
}

void Cascade::include(int number, PointSet points) {
    if (points.any() && std::exchange(contacts_[number].lastStrike, strikeCount_) != strikeCount_) {
        Contact* contact = island_->contacts[number];
        strike_.contacts.emplace_back(contact, points);
        struck_.push_back(number);
        contacts_[number].struck |= points;
        include(*contact->a);
        include(*contact->b);
    }
}

/// Extends the strike through taut joints, and through the contacts that `meet(number)` includes.
template <class Meet>
void Cascade::spread(Meet meet) {
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way.
    for (std::size_t i = 0; i < strike_.movers.size(); ++i) {
        const int slot = island_->slotOf(*strike_.movers[i]);
        for (const int number : jointsOf_.of(slot)) {
            if (std::exchange(lastStrikeOfJoint_[number], strikeCount_) != strikeCount_ &&
                !isSlack(island_->joints[number].now())) {
                JointConstraint* joint = strike_.joints.emplace_back(&island_->joints[number]);
                include(*joint->a);
                include(*joint->b);
            }
        }
        std::ranges::for_each(contactsOf_.of(slot), meet);
    }
}

/// A `plastic` strike extends through other contacts with no restitution too.
void Cascade::spreadImpact(bool plastic) {
    if (!plastic) {
        spread([](int /*number*/) {});
        return;
    }
    spread([this](int number) {
        if (const Contact& contact = *island_->contacts[number];
            contact.material.restitution == 0 && !contact.entangled) {
            const auto approach = approachOf(number);
            include(number, approach ? approach->points : contact.closedPoints());
        }
    });
}

void Cascade::gatherSimultaneous() {
    const Approach first = heap_.front();
    beginStrike(first.speed);
    const auto isWithFirst = [&first](const Approach& other) {
        return other.wait <= first.wait * (1 + simultaneousShare) &&
               (other.wait > 0 || other.speed >= first.speed * (1 - simultaneousShare));
    };
    while (!heap_.empty() && isWithFirst(heap_.front())) {
        std::ranges::pop_heap(heap_, std::less());
        if (const Approach& next = heap_.back(); next.version == contacts_[next.contact].version) {
            island_->contacts[next.contact]->timeSkipped += next.wait;
            include(next.contact, next.points);
        }
        heap_.pop_back();
    }
    // All the closed contacts between the same two bodies belong to one impact.
    const Contact& fastest = *island_->contacts[first.contact];
    for (const int number : contactsOf_.of(island_->slotOf(*fastest.a))) {
        if (const Contact& other = *island_->contacts[number];
            other.a == fastest.a && other.b == fastest.b) {
            include(number, other.closedPoints());
        }
    }
    spreadImpact(fastest.material.restitution == 0);
}

/// The limit of contacts that ring together is one plastic impact. The rest may still bounce.
void Cascade::gatherRinging() {
    const auto includeRinging = [this](int number) {
        ContactRecord& record = contacts_[number];
        if (record.echo.isFaint()) {
            const auto approach = approachOf(number);
            include(number, record.struck | (approach ? approach->points : PointSet()));
            record.echo.restart();
        }
    };
    beginStrike(strike_.speed);
    includeRinging(heap_.front().contact);
    spread(includeRinging);
    spreadImpact(true);
    strike_.rebounds = struck_.size() == 1; // alone, it is only being struck again from elsewhere
}

/// The limit of an endless cascade is one plastic impact of all that took part.
void Cascade::gatherStruck() {
    beginStrike(strike_.speed);
    strike_.rebounds = false;
    for (int number = 0; number < std::ssize(contacts_); ++number) {
        const Contact& contact = *island_->contacts[number];
        const auto approach = approachOf(number);
        if (approach || contacts_[number].lastStrike >= 0 || island_->jamCompliance > 0) {
            const double touching = touchingGapOf(island_->impactSlack(contact));
            include(number, approach ? approach->points : contact.closedPoints(touching));
        }
    }
    spreadImpact(true);
}

void Cascade::strike() {
    island_->lastImpact = island_->time;
    polhode::resolve(strike_, *island_);
    double blow = strike_.speed;
    for (const Mover* mover : strike_.movers) {
        blow = std::max(blow, bodies_[island_->slotOf(*mover)].hardestBlow);
    }
    for (const Mover* mover : strike_.movers) {
        bodies_[island_->slotOf(*mover)].hardestBlow = blow;
    }
    double effect = 0;
    for (const int number : struck_) {
        const ContactBlock& block = island_->contacts[number]->block;
        contacts_[number].impulse += block.load();
        contacts_[number].echo.noteStrike(island_->contacts[number]->material.restitution);
        effect += block.load() * block.mobility()(5, 5);
    }
    // Requeuing after a strike that changed nothing would loop for ever. The next kick handles what
    // is left.
    const bool hadEffect = !strike_.joints.empty() || effect > normalRounding * strike_.speed;
    std::ranges::for_each(strike_.movers, &Mover::measureSweep);
    for (const Mover* mover : strike_.movers) {
        for (const int number : contactsOf_.of(island_->slotOf(*mover))) {
            if (std::exchange(contacts_[number].lastQueued, strikeCount_) != strikeCount_) {
                island_->contacts[number]->measureRates();
                if (hadEffect) {
                    queue(number);
                }
            }
        }
    }
}

bool Cascade::isWedged() const {
    const double momentum = std::sqrt(2 * energy_ * mass_) + mass_ * drivenSpeed_;
    return !std::ranges::all_of(contacts_, [&](const ContactRecord& contact) {
        return contact.impulse <= wedgedImpulseShare * momentum;
    });
}

bool Cascade::resolve(Island& island, double horizon) {
    island_ = &island;
    horizon_ = horizon;
    prepared_ = false;
    heap_.clear();
    contacts_.assign(island.contacts.size(), {});
    int number = 0;
    for (Contact* contact : withPrefetch<ContactPart::Now | ContactPart::Memory>(island.contacts)) {
        contact->measureStart();
        queue(number++);
    }
    const bool jerked = std::ranges::any_of(island.joints, isJerked);
    if (heap_.empty() && !jerked) {
        return false;
    }
    prepare();
    // Joints take part in every impact that reaches them, so only the first can be theirs alone.
    if (jerked) {
        beginStrike(0);
        for (JointConstraint& joint : island.joints) {
            if (isJerked(joint)) {
                strike_.speed = std::max(strike_.speed, joint.violationSpeed());
                include(*joint.a);
                include(*joint.b);
            }
        }
        spreadImpact(false);
        strike();
    }
    CollapseWatch watch;
    while (!heap_.empty() && !island.shouldGiveUp()) {
        if (heap_.front().version != contacts_[heap_.front().contact].version) {
            std::ranges::pop_heap(heap_, std::less());
            heap_.pop_back();
        } else if (const bool windowEnds = watch.note(strike_.speed = heap_.front().speed);
                   island.jamCompliance > 0 || (windowEnds && isWedged())) {
            gatherStruck();
            strike();
            break; // the next kick handles what is left
        } else if (windowEnds && watch.hasCollapsed()) {
            gatherStruck();
            strike();
        } else if (contacts_[heap_.front().contact].echo.hasFaded()) {
            gatherRinging();
            strike();
        } else {
            gatherSimultaneous();
            strike();
        }
    }
    return true;
}

} // namespace polhode
