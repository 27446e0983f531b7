#pragma once

namespace polhode {

/// Energy that has left or entered since the start (J). Each entry is summed from its own forces
/// and velocities, so what they fail to explain is the numerical error.
struct Ledger {
    double friction = 0;
    double impact = 0;
    double air = 0;
    double damping = 0;
    double drive = 0;
    double hand = 0;

    double lost() const { return friction + impact + air + damping; }
    double work() const { return drive + hand; }

    Ledger& operator+=(const Ledger& other) {
        friction += other.friction;
        impact += other.impact;
        air += other.air;
        damping += other.damping;
        drive += other.drive;
        hand += other.hand;
        return *this;
    }
    bool operator==(const Ledger&) const = default;
};

} // namespace polhode
