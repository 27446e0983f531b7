#pragma once

#include "physics/core/error.h"

#include <QString>

namespace polhode::test {

/// The message of the `InputError` that `action` throws, or "no error".
template <class Action>
QString inputErrorOf(Action action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

} // namespace polhode::test
