#pragma once

// Where packs and their parts are kept.

#include "physics/dynamics/approximate/ball_pack.h"
#include "physics/dynamics/approximate/pack_plan.h"

#include <utility>
#include <vector>

namespace polhode {

struct PackCounts {
    PackCounts() = default;
    explicit PackCounts(std::span<const PackPlan> plans) {
        for (const PackPlan& plan : plans) {
            ++(plan.ofBalls ? ballPacks : packs);
            points += plan.ofBalls ? 0 : plan.points;
            angularRows += plan.angularRows;
        }
    }

    void operator+=(const PackCounts& other) {
        packs += other.packs;
        points += other.points;
        angularRows += other.angularRows;
        ballPacks += other.ballPacks;
    }

    std::size_t packs = 0;
    std::size_t points = 0;
    std::size_t angularRows = 0;
    std::size_t ballPacks = 0;
};

/// A part of a `PackStore`.
struct PackRoom {
    std::span<ContactPack> packs;
    std::span<PackDetail> details;
    std::span<PackPoint> points;
    std::span<PackDetail::Point> pointDetails;
    std::span<PackRow> angularRows;
    std::span<BallPack> ballPacks;

    PackRoom takeFront(const PackCounts& counts) {
        const auto take = [](auto& list, std::size_t count) {
            return std::exchange(list, list.subspan(count)).first(count);
        };
        return {take(packs, counts.packs),
                take(details, counts.packs),
                take(points, counts.points),
                take(pointDetails, counts.points),
                take(angularRows, counts.angularRows),
                take(ballPacks, counts.ballPacks)};
    }

    /// Takes the first `ContactPack`, and gives it the parts that its plan needs.
    ContactPack& takePack(const PackPlan& plan) {
        const PackRoom own = takeFront(PackCounts({&plan, 1}));
        ContactPack& pack = own.packs.front();
        pack.detail = own.details.data();
        pack.points = own.points;
        pack.pointDetails = own.pointDetails.data();
        pack.angularRows = own.angularRows;
        return pack;
    }
};

template <template <class> class Allocator>
class PackStore {
public:
    /// Calls `resize(list, size)` for each of its lists.
    template <class Resize>
    void fit(const PackCounts& counts, Resize resize) {
        resize(packs_, counts.packs);
        resize(details_, counts.packs);
        resize(points_, counts.points);
        resize(pointDetails_, counts.points);
        resize(angularRows_, counts.angularRows);
        resize(ballPacks_, counts.ballPacks);
    }

    PackRoom room() { return {packs_, details_, points_, pointDetails_, angularRows_, ballPacks_}; }

private:
    template <class Entry>
    using List = std::vector<Entry, Allocator<Entry>>;

    List<ContactPack> packs_;
    List<PackDetail> details_;
    List<PackPoint> points_;
    List<PackDetail::Point> pointDetails_;
    List<PackRow> angularRows_;
    List<BallPack> ballPacks_;
};

} // namespace polhode
