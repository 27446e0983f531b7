#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

namespace polhode {

/// The user's input is at fault. `what()` is one line: "place: cause".
class InputError : public std::runtime_error {
public:
    InputError(const std::string& place, std::string cause)
        : std::runtime_error(place.empty() ? cause : place + ": " + cause),
          cause_(std::move(cause)) {}

    const std::string& cause() const { return cause_; }

    /// Where the fault is in a formula, as an offset in bytes.
    std::optional<std::size_t> character;

    /// The same error with an outer place, such as the file's name, put in front.
    InputError within(const std::string& outer) const {
        InputError wider(outer, what());
        wider.cause_ = cause_;
        wider.character = character;
        return wider;
    }

private:
    std::string cause_;
};

/// A run cannot go on: it has left the range of numbers, needs more memory than there is, or lacks
/// a model. `what()` says which.
class DivergenceError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace polhode
