#include "physics/dynamics/exact/rattle/distant_contacts.h"

#include <algorithm>

namespace polhode {

DistantContacts::Distant DistantContacts::asDistant(Contact& contact) {
    return {&contact, contact.a, contact.b,
            contact.now().clearance - allowedOverlap + contact.a->travel + contact.b->travel};
}

void DistantContacts::bringBack(Contact& contact, Island& island) {
    island.contacts.insert(
        std::ranges::upper_bound(island.contacts, contact.key(), {}, &Contact::key), &contact);
}

bool DistantContacts::review(Island& island, double step) {
    rates_.resize(island.movers.size());
    std::ranges::transform(island.movers, rates_.begin(), &Mover::travelRate);
    const auto isFar = [&](const Distant& pair) {
        return pair.room() >
               contactMargin(rates_[island.slotOf(*pair.a)] + rates_[island.slotOf(*pair.b)], step);
    };
    const std::size_t before = island.contacts.size();
    std::erase_if(distant_, [&](Distant& pair) {
        if (isFar(pair)) {
            return false;
        }
        Contact& contact = *pair.contact;
        contact.findNow(contact.margin(step), island.region);
        pair = asDistant(contact);
        if (contact.now().empty() && isFar(pair)) {
            return false;
        }
        contact.measureStart();
        bringBack(contact, island);
        return true;
    });
    const bool cameBack = island.contacts.size() > before;
    std::erase_if(island.contacts, [&](Contact* contact) {
        const bool leaves = contact->now().empty() && isFar(asDistant(*contact));
        if (leaves) {
            distant_.push_back(asDistant(*contact));
        }
        return leaves;
    });
    island.distantCount = distant_.size();
    return cameBack;
}

double DistantContacts::safeStep(const Island& island) {
    rates_.resize(island.movers.size());
    std::ranges::transform(island.movers, rates_.begin(), &Mover::travelRate);
    double rate = 0;
    for (const Distant& pair : distant_) {
        const double closing = rates_[island.slotOf(*pair.a)] + rates_[island.slotOf(*pair.b)];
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
