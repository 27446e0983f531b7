#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

namespace polhode {

/// Where the work of a force goes.
enum class Account {
    // Losses.
    Friction,
    Impact,
    Air,
    Damping,
    Fluid,
    // Work put in.
    Drive,
    Hand,
    // Stores, which follow from where the bodies are, and so need no entry.
    Potential,
    Elastic,
};

constexpr bool isLoss(Account account) {
    return account < Account::Drive;
}

constexpr bool isStored(Account account) {
    return account >= Account::Potential;
}

/// Energy that has left or entered (J). Each entry is summed from its own forces and velocities, so
/// what they fail to explain is the numerical error.
class Ledger {
public:
    static constexpr auto size = static_cast<std::size_t>(Account::Potential);
    using Entries = std::array<double, size>;

    /// `work` is done on the bodies, so a loss is the negative of it.
    void book(Account account, double work) {
        if (!isStored(account)) {
            entries_[static_cast<std::size_t>(account)] += isLoss(account) ? -work : work;
        }
    }
    void add(const Ledger& other, double share = 1) {
        for (std::size_t i = 0; i < size; ++i) {
            entries_[i] += share * other.entries_[i];
        }
    }
    /// No law gives back what was lost. A sum that has fallen below an earlier one is in error by
    /// that much, which this leaves to the residual.
    Ledger withLossesOfAtLeast(const Ledger& earlier) const {
        Ledger kept = *this;
        for (std::size_t i = 0; isLoss(static_cast<Account>(i)); ++i) {
            kept.entries_[i] = std::max(entries_[i], earlier.entries_[i]);
        }
        return kept;
    }

    const Entries& entries() const { return entries_; }
    double operator[](Account account) const { return entries_[static_cast<std::size_t>(account)]; }
    double friction() const { return (*this)[Account::Friction]; }
    double impact() const { return (*this)[Account::Impact]; }
    double air() const { return (*this)[Account::Air]; }
    double damping() const { return (*this)[Account::Damping]; }
    double fluid() const { return (*this)[Account::Fluid]; }
    double drive() const { return (*this)[Account::Drive]; }
    double hand() const { return (*this)[Account::Hand]; }
    double lost() const { return friction() + impact() + air() + damping() + fluid(); }
    double work() const { return drive() + hand(); }

    bool operator==(const Ledger&) const = default;

private:
    Entries entries_{};
};

} // namespace polhode
