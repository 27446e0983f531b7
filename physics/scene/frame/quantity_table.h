#pragma once

#include "physics/core/dimension.h"
#include "physics/scene/frame/frame.h"

#include <functional>
#include <map>
#include <span>

namespace polhode {

/// One number that a run measures of some kind of thing: a row of a `QuantityTable`.
struct Quantity {
    std::string key; ///< "velocity.x"
    Dimension dimension;
    std::string_view sentence;
    /// `subject` is what the table's `locate` gave.
    std::function<double(const Frame& frame, std::size_t subject)> read;
    /// It follows from poses and velocities alone, so a force may depend on it.
    bool isKnownInStep = false;
    /// Set for those of a rigid body: the same as `read`, with no frame.
    std::function<double(const BodySample& body, const World& world)> ofBody;
};

/// The channels of one kind of thing. A new channel is one row.
class QuantityTable {
public:
    /// Finds a thing's sample in a frame. Nothing if it is not of this kind, or not there.
    using Locate = std::optional<std::size_t> (*)(const Frame& frame, Id id);

    /// `subjects` completes "the channels of", for the reference.
    QuantityTable(std::string_view subjects, Locate locator)
        : subjects_(subjects), locate_(locator) {}

    std::string_view subjects() const { return subjects_; }
    std::span<const Quantity> rows() const { return rows_; }
    std::optional<std::size_t> locate(const Frame& frame, Id id) const {
        return locate_(frame, id);
    }

    const Quantity* find(std::string_view key) const {
        const auto found = places_.find(key);
        return found != places_.end() ? &rows_[found->second] : nullptr;
    }

    /// `read(frame, subject)` gives a number, or a vector, which makes a row for each of its parts.
    template <class Read>
    void addRow(const std::string& key, Dimension dimension, std::string_view sentence, Read read) {
        if constexpr (std::is_arithmetic_v<std::invoke_result_t<Read, const Frame&, std::size_t>>) {
            places_.emplace(key, rows_.size());
            rows_.push_back({key, dimension, sentence, read});
        } else {
            for (int axis = 0; axis < 3; ++axis) {
                addRow(key + "." + "xyz"[axis], dimension, sentence,
                       [read, axis](const Frame& frame, std::size_t i) {
                           return read(frame, i)[axis];
                       });
            }
        }
    }

    /// For what is added to each row after it is made.
    std::span<Quantity> rowsToComplete() { return rows_; }

private:
    std::string_view subjects_;
    Locate locate_;
    std::vector<Quantity> rows_;
    std::map<std::string, std::size_t, std::less<>> places_;
};

/// A `Locate` for one of a frame's lists of samples, such as `&Frame::joints`.
template <auto Samples>
std::optional<std::size_t> locateIn(const Frame& frame, Id id) {
    const auto* found = findById(frame.*Samples, id);
    return found != nullptr ? std::optional<std::size_t>(found - (frame.*Samples).data())
                            : std::nullopt;
}

/// A `Locate` for things that have no samples, and are read from one of the scene's lists.
template <auto Things>
std::optional<std::size_t> locateInScene(const Frame& frame, Id id) {
    const auto* found = frame.scene ? findById((*frame.scene).*Things, id) : nullptr;
    return found != nullptr ? std::optional<std::size_t>(found - ((*frame.scene).*Things).data())
                            : std::nullopt;
}

/// Adds rows that read one of a frame's lists of samples.
template <auto Samples>
struct SampleQuantities : QuantityTable {
    explicit SampleQuantities(std::string_view subjects)
        : QuantityTable(subjects, locateIn<Samples>) {}

    /// `read` is a member of the sample, or a function of it.
    template <class Read>
    void add(const std::string& key, Dimension dimension, std::string_view sentence, Read read) {
        addRow(key, dimension, sentence, [read](const Frame& frame, std::size_t i) {
            return std::invoke(read, (frame.*Samples)[i]);
        });
    }
};

/// Of bodies and tops.
const QuantityTable& rigidQuantities();
const QuantityTable& worldQuantities();

} // namespace polhode
