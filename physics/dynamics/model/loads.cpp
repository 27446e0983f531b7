#include "physics/dynamics/model/loads.h"

#include <algorithm>
#include <bit>

namespace polhode {

namespace {

/// Books the power that a load puts in beside the work of its wrench: its own, and its medium's.
void bookSources(Account account, const Load& load, double factor, Ledger& ledger) {
    ledger.book(Account::Drive, factor * load.power);
    if (!isStored(account)) {
        bookMedium(account, (factor * load.wrench.linear).dot(load.medium), ledger);
    }
}

} // namespace

void bookMedium(Account account, double work, Ledger& ledger) {
    ledger.book(Account::Drive, work);
    ledger.book(account, -work);
}

void Loads::clear() {
    total_ = {};
    sources_ = {};
    for (; used_ != 0; used_ &= used_ - 1) {
        byAccount_[std::countr_zero(used_)] = {};
    }
}

void Loads::add(const ForceLaw& law, const Load& load, double factor) {
    const Spatial wrench = factor * load.wrench;
    total_ += wrench;
    bookSources(law.account, load, factor, sources_);
    if (!isStored(law.account)) {
        used_ |= 1U << static_cast<unsigned>(law.account);
        byAccount_[static_cast<std::size_t>(law.account)] += wrench;
    }
}

void Loads::book(const Spatial& velocity, double duration, Ledger& ledger) const {
    for (unsigned left = used_; left != 0; left &= left - 1) {
        const int i = std::countr_zero(left);
        ledger.book(static_cast<Account>(i), duration * power(byAccount_[i], velocity));
    }
    ledger.add(sources_, duration);
}

void Loads::bookOnDriven(const Spatial& velocity, double duration, Ledger& ledger) const {
    book(velocity, duration, ledger);
    ledger.book(Account::Drive, -duration * power(total_, velocity));
}

void ActingLaws::gather(const ForceLaws& all, int body, const BodyModel& model,
                        const BodyState& state) {
    clear();
    all.forEachOn(body, model, state, [this](const ForceLaw& law) { add(law); });
}

void ActingLaws::findLoads(const Subject& body, Loads& loads) const {
    loads.clear();
    for (const ForceLaw* law : laws_) {
        loads.add(*law, law->loadOn(body));
    }
}

Spatial ActingLaws::loadOn(const Subject& body, Ledger& powers) const {
    Spatial total;
    for (const ForceLaw* law : laws_) {
        const Load load = law->loadOn(body);
        total += load.wrench;
        powers.book(law->account, power(load.wrench, body.now.velocity));
        bookSources(law->account, load, 1, powers);
    }
    return total;
}

double ActingLaws::fastestRate(const Subject& body) const {
    double rate = 0;
    for (const ForceLaw* law : laws_) {
        rate = std::max(rate, law->fastestRate(body));
    }
    return rate;
}

bool ActingLaws::dependOnTurning(const BodyModel& model) const {
    return std::ranges::any_of(laws_,
                               [&](const ForceLaw* law) { return law->dependsOnTurning(model); });
}

double ActingLaws::nextSwitch(const Subject& body) const {
    double next = infinity;
    for (const ForceLaw* law : laws_) {
        next = std::min(next, law->nextSwitch(body));
    }
    return next;
}

} // namespace polhode
