#pragma once

#include "physics/dynamics/soft_step/pace.h"
#include "physics/dynamics/soft_step/stride.h"
#include "physics/dynamics/soft_step/stride_contact.h"
#include "physics/dynamics/soft_step/stride_joint.h"

#include <span>
#include <vector>

namespace polhode {

/// Takes every soft body through one stride. Nothing in it carries meaning from one to the next.
class StrideSolver {
public:
    /// Finds the contacts among those pairs that hold a soft body and no exact one, and narrows
    /// the pace to suit them.
    void load(const Model& model, const State& state, std::span<const PairKey> pairs,
              std::span<const double> allowances, Pace& pace);

    /// Throws `DivergenceError`.
    Stride run(const Model& model, const State& state, std::int64_t start, int ticks,
               const Pace& pace);

    /// The soft bodies, in the roster's order.
    std::span<const StrideBody> bodies() const { return {bodies_.data(), dynamicCount_}; }

private:
    /// What `prepare` needs of a contact once the stride's length is known.
    struct Found {
        int slotA;
        int slotB;
        std::size_t firstPoint;
        std::size_t pointCount;
        const WarmStart* last;
        Eigen::Vector3f axis;
    };

    std::span<StrideBody> dynamicBodies() { return {bodies_.data(), dynamicCount_}; }
    int slotOf(int body, const Model& model, const State& state);
    void findContacts(const Model& model, const State& state, std::span<const PairKey> pairs,
                      std::span<const double> allowances, Pace& pace);
    /// Returns whether the pieces are within the margin.
    bool addContact(const Model& model, const State& state, const PairKey& key,
                    const WarmStart& last, double margin, double duration, Pace& pace);
    void findJoints(const Model& model, const State& state, Pace& pace);
    void prepare(const Model& model, const State& state, double stride, double kick);

    void kick(const World& world, double from, double scale, const Pass& pass);
    void sweep(const Pass& pass);
    void closeKick(const World& world, double fallTime, Ledger& ledger);
    void drift(const World& world, double step);
    void ease(const World& world, Ledger& ledger);

    void storeContacts(double kick, Stride& stride) const;
    void storeBodies(const Model& model, Stride& stride) const;

    std::vector<StrideBody> bodies_; ///< the dynamic ones first
    std::size_t dynamicCount_ = 0;
    std::vector<Transform> places_; ///< of each of those, as the stride begins
    std::vector<int> slots_;        ///< in `bodies_`, or -1: the world's, then each body's
    Manifold manifold_;
    std::vector<Found> found_;
    std::vector<StridePoint> points_;
    std::vector<StrideContact> contacts_;
    std::vector<int> jointIndices_;
    std::vector<StrideJoint> joints_;
};

} // namespace polhode
