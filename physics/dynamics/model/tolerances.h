#pragma once

#include <cstddef>

namespace polhode {

/// A gap under this (m) is closed, and a step that ends deeper than this is cut short.
inline constexpr double closedGap = 1e-7;

/// Overlap beyond this (m) is pushed out, in position only.
inline constexpr double allowedOverlap = 1e-6;

/// The largest restitution threshold (m/s). A contact does not bounce if it closes more slowly than
/// its load would accelerate it in half a tick. This is that speed under gravity, where the bounce
/// would be a micrometre high.
inline constexpr double fastestLanding = 5e-3;

/// A gap that changes more slowly than this (m/s) is at rest. It is well above the solver's error.
inline constexpr double restingRate = 1e-5;

/// A solve is done when a sweep changes no speed by more than this (m/s).
inline constexpr double solveTolerance = 1e-8;

/// A body that is slower than this (m/s) is at rest to rounding: it moves 3 µm in a year.
inline constexpr double roundingOfRest = 1e-13;

/// Slip under this (m/s) is solver error, and the contact counts as stuck.
inline constexpr double stuckSpeed = 1e-6;

/// The error of a solve may add up to this multiple of its tolerance, so a speed under that is
/// noise.
inline constexpr double noiseFactor = 10;

/// A "crowd" is an island with more bodies and more contacts than these. Its loads are statically
/// indeterminate and its motion is chaotic, so it is solved to a looser tolerance.
inline constexpr std::size_t crowdBodyThreshold = 8;
inline constexpr std::size_t crowdContactThreshold = 16;
/// A crowd is solved to this share of its bodies' rms speed, and a burst of impacts in it is
/// located to this share of their size.
inline constexpr double crowdPrecision = 1e-2;
/// The upper limit on a solve's tolerance (m/s): a fifth of the speed that gravity adds in one
/// kick.
inline constexpr double loosestTolerance = 1e-3;

/// Friction takes a face that bears on its corners for a uniformly pressed disc. This is the disc's
/// radius over the rms distance of those corners from their centroid.
inline constexpr double corneredFaceFactor = 0.8;

/// No rule of accuracy asks for a shorter step (s), which still resolves a million rpm.
inline constexpr double shortestAccurateStep = 2e-7;

/// A step that is shorter than this (s), and than half of what accuracy allows, is a sliver: see
/// `Step`.
inline constexpr double longestSliver = 1e-5;

} // namespace polhode
