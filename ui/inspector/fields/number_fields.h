#pragma once

#include "ui/inspector/fields/field.h"

namespace polhode::ui {

/// For a number, a pair, a vector, a rotation or a tensor: values that are typed or scrubbed.
Field* makeNumberField(Subject& subject, const std::string& keys, const Property& row);

} // namespace polhode::ui
