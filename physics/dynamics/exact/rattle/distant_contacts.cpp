#include "physics/dynamics/exact/rattle/distant_contacts.h"

#include <algorithm>

namespace polhode {

DistantContacts::Distant DistantContacts::asDistant(Contact& contact, const Island& island) {
    return {&contact, island.slotOf(*contact.a), island.slotOf(*contact.b),
            contact.now().clearance - allowedOverlap + contact.a->travel + contact.b->travel};
}

void DistantContacts::bringBack(Contact& contact, Island& island) {
    island.contacts.insert(
        std::ranges::upper_bound(island.contacts, contact.key(), {}, &Contact::key), &contact);
}

bool DistantContacts::review(Island& island, double step) {
    step_ = step;
    travels_.resize(island.movers.size());
    std::ranges::transform(island.movers, travels_.begin(), [&](const Mover& mover) {
        return mover.travel + contactMargin(mover.travelRate(), step);
    });
    // Every contact with no points goes the same way, so that the steps do not depend on how good a
    // bound on its gap the narrow phase happened to give.
    std::erase_if(island.contacts, [&](Contact* contact) {
        if (contact->now().empty()) {
            distant_.push_back(asDistant(*contact, island));
        }
        return contact->now().empty();
    });
    const auto comesBack = [&](Distant& pair) {
        if (isFar(pair)) {
            return false;
        }
        Contact& contact = *pair.contact;
        contact.findNow(contact.margin(step), island.region);
        pair = asDistant(contact, island);
        if (contact.now().empty() && isFar(pair)) {
            return false;
        }
        contact.measureStart();
        bringBack(contact, island);
        return true;
    };
    const bool cameBack = std::erase_if(distant_, comesBack) > 0;
    island.distantCount = distant_.size();
    return cameBack;
}

double DistantContacts::safeStep(const Island& island) const {
    const auto isAsExpected = [&](const Mover& mover) {
        return mover.travel + step_ * mover.travelRate() <= travels_[island.slotOf(mover)];
    };
    if (std::ranges::all_of(island.movers, isAsExpected)) {
        return infinity;
    }
    double rate = 0;
    for (const Distant& pair : distant_) {
        const double closing = pair.contact->a->travelRate() + pair.contact->b->travelRate();
        rate = closing > rate * pair.room() ? closing / pair.room() : rate;
    }
    return 1 / rate;
}

void DistantContacts::restore(Island& island) {
    for (const Distant& pair : distant_) {
        pair.contact->now().clearance = pair.room();
        bringBack(*pair.contact, island);
    }
    clear(island);
}

void DistantContacts::clear(Island& island) {
    distant_.clear();
    island.distantCount = 0;
}

} // namespace polhode
