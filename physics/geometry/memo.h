#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <unordered_map>

namespace polhode {

/// Caches the results of a pure function of a list of points, so that equal shapes share the work.
/// It is thread-safe.
template <class Result>
class Memo {
public:
    template <class Point, class Function>
    std::shared_ptr<const Result> get(std::span<const Point> points, Function compute) {
        std::string key(reinterpret_cast<const char*>(points.data()), points.size_bytes());
        std::unique_lock lock(mutex_);
        if (const auto known = results_.find(key); known != results_.end()) {
            return known->second;
        }
        lock.unlock(); // the work may need this cache too, as a compound within a compound does
        auto result = std::make_shared<const Result>(compute());
        lock.lock();
        pointCount_ += points.size();
        if (pointCount_ > mostPoints) {
            results_.clear();
            pointCount_ = points.size();
        }
        return results_[std::move(key)] = std::move(result);
    }

private:
    /// Holds the memory to some tens of megabytes however long a shape is dragged about.
    static constexpr std::size_t mostPoints = 200'000;

    std::mutex mutex_;
    std::unordered_map<std::string, std::shared_ptr<const Result>> results_;
    std::size_t pointCount_ = 0;
};

} // namespace polhode
