#pragma once

#include "ui/inspector/fields/field.h"

namespace polhode::ui {

/// The field for a soft body's pins, cuts or deformed start; null for any other row.
Field* makeSoftField(Subject& subject, const std::string& keys, const Property& row);

} // namespace polhode::ui
