#pragma once

#include <utility>

namespace polhode {

/// A change is located to this (s), which at 1 km/s is a nanometre.
inline constexpr double changeResolution = 1e-12;

/// More changes than these within one tick are chatter, and the rest are taken as one.
inline constexpr int mostChangesInTick = 32;

/// Walks through the moments between `from` and `to` at which `read(time)`, whose values are
/// discrete, changes on its way from `first` to `last`. `changed(time, before, after)` is called
/// just after each, and ends the walk by returning true. What changes and changes back is not seen.
template <class Value, class Read, class Changed>
void forEachChange(double from, Value first, double to, const Value& last, const Read& read,
                   const Changed& changed) {
    for (int count = 0; first != last; ++count) {
        double after = to;
        Value next = last;
        while (count < mostChangesInTick && after - from > changeResolution) {
            const double middle = (from + after) / 2;
            if (Value seen = read(middle); seen == first) {
                from = middle;
            } else {
                after = middle;
                next = std::move(seen);
            }
        }
        if (changed(after, first, next)) {
            return;
        }
        from = after;
        first = std::move(next);
    }
}

} // namespace polhode
