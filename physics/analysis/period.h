#pragma once

#include "physics/core/series.h"

namespace polhode {

/// The period of a smooth record that is in order of time, or NaN if it shows less than one. It is
/// exact for a steady or a damped oscillation, about any level, drifting or not.
double periodOf(const Series& record);

} // namespace polhode
