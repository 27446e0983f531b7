#pragma once

#include "ui/view/marks.h"

namespace polhode::ui {

/// One for each joint, sized to suit the bodies that it holds.
std::vector<Mark> jointMarks(const Frame& frame, const Camera& camera);

} // namespace polhode::ui
