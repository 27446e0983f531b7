#pragma once

#include <memory>
#include <mutex>
#include <utility>

namespace polhode {

/// Hands out a stride's results, and takes one back when the last state that shares it lets go, on
/// whatever thread. Its lists then need no fresh pages, which the system would have to clear.
template <class Result>
class Recycler {
public:
    /// It may still hold what it held before.
    std::shared_ptr<Result> take() {
        std::unique_ptr<Result> result = shelf_->exchange(nullptr);
        if (!result) {
            result = std::make_unique<Result>();
        }
        return {result.release(),
                [shelf = shelf_](Result* used) { shelf->exchange(std::unique_ptr<Result>(used)); }};
    }

private:
    struct Shelf {
        std::mutex mutex;
        std::unique_ptr<Result> spare;

        std::unique_ptr<Result> exchange(std::unique_ptr<Result> other) {
            const std::scoped_lock lock(mutex);
            return std::exchange(spare, std::move(other));
        }
    };

    std::shared_ptr<Shelf> shelf_ = std::make_shared<Shelf>();
};

} // namespace polhode
