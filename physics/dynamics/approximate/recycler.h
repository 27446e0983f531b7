#pragma once

#include <memory>
#include <mutex>
#include <utility>

namespace polhode {

/// A pool of one object, for a stride's results. The object returns when its last `shared_ptr` is
/// released, on any thread. Reusing its lists avoids fresh pages, which the system would have to
/// zero.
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
