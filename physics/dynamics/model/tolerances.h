#pragma once

#include <cstddef>

namespace polhode {

/// A gap under this (m) is closed, and a step that ends deeper than this is cut short.
inline constexpr double closedGap = 1e-7;

/// Overlap beyond this (m) is pushed out, in position only.
inline constexpr double allowedOverlap = 1e-6;

/// A contact lands without a bounce if it closes more slowly than what presses it adds in half a
/// tick. This is the most that that can be (m/s): gravity's, which ends a bounce at a micrometre.
inline constexpr double fastestLanding = 5e-3;

/// A gap that changes more slowly than this (m/s) is at rest: well above what the solver leaves.
inline constexpr double restingRate = 1e-5;

/// A solve is done when a sweep changes no speed by more than this (m/s).
inline constexpr double solveTolerance = 1e-8;

/// Slip under this (m/s) is what the solver leaves of none.
inline constexpr double stuckSpeed = 1e-6;

/// What a solve leaves may add up to this multiple of its tolerance, so a speed under that is
/// noise.
inline constexpr double noiseFactor = 10;

/// An island with more bodies and contacts than these is a crowd. Rigid bodies do not even settle
/// how its loads are shared, and its motion is chaotic, so further digits would mean nothing.
inline constexpr std::size_t crowdBodyThreshold = 8;
inline constexpr std::size_t crowdContactThreshold = 16;
/// A crowd is solved to this share of its bodies' rms speed, and a burst of impacts in it is
/// located to this share of their size.
inline constexpr double crowdPrecision = 1e-2;
/// No solve leaves more than this (m/s), which is a fifth of what gravity adds in one kick.
inline constexpr double loosestTolerance = 1e-3;

/// No rule of accuracy asks for a shorter step (s), which still resolves a million rpm.
inline constexpr double shortestAccurateStep = 2e-7;

/// Gaps are closed over at least this time (s), so that in a very short step their rounding errors
/// do not become speeds.
inline constexpr double shortestCorrection = 1e-5;

} // namespace polhode
