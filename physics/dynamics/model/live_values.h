#pragma once

#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"
#include "physics/scene/frame/quantity_table.h"

namespace polhode {

/// A moment at which live formulas are worked out.
struct Instant {
    const Configuration& run;
    double time;
    double shift = 0;                 ///< the bodies are taken to coast on for this long (s)
    const Subject* subject = nullptr; ///< its motion stands in for that in `run`

    static Instant of(const Subject& body, double shift) {
        return {body.others, body.time, shift, &body};
    }
    Instant later(double by) const { return {run, time + by, shift + by, subject}; }
};

/// The live formulas of one or two rows of a thing, bound to a model.
class LiveValues {
public:
    /// Null if neither row has a live formula. The first row gives the linear part of the values,
    /// and the second the angular part.
    static std::shared_ptr<const LiveValues>
    of(const Model& model, Id thing, std::string_view first, std::string_view second = {});

    /// The bodies whose motion the formulas read, in order.
    const std::vector<int>& bodies() const { return bodies_; }

    /// A number with no live formula keeps its `plain` value. Jumps take the side that they are on
    /// at `branch`, which is the middle of a step. Throws `DivergenceError` if one is not finite.
    Spatial at(const Instant& now, const Instant& branch, Spatial plain = {}) const;
    Spatial at(const Instant& now) const { return at(now, now); }
    /// At the subject's motion, with jumps on the side that they are on at its `time`.
    Spatial at(const Subject& body) const {
        return at(Instant::of(body, 0), Instant::of(body, body.lead));
    }

    /// How long it is until a jump, as the bodies are moving now. Infinite if that is over
    /// `within`.
    double timeToJump(const Instant& now, double within = tickLength) const;
    /// How fast the angle of any of its sines changes (rad/s).
    double pace(const Instant& now) const;

    /// How the values change with a body's place and turn, and with its two velocities. The rows
    /// are the six values.
    using Gradient = Eigen::Matrix<double, 6, 12>;
    Gradient gradient(const Subject& body) const;

private:
    struct Input {
        const Quantity* quantity = nullptr; ///< of a body
        int index = 0;                      ///< of that body, or else of a joint
        bool needsPotential = false;
    };
    struct Entry {
        std::size_t slot;
        std::shared_ptr<const Program> program;
        std::vector<Input> inputs;
        std::string place;
    };

    void add(const Model& model, const Formula& formula, std::size_t slot);
    static double read(const Input& input, const Instant& now);
    static double run(const Entry& entry, const Instant& now, Trace* found = nullptr,
                      const Trace* held = nullptr);

    std::vector<Entry> entries_;
    std::vector<int> bodies_;
};

/// Null if that body or joint has none.
inline const LiveValues* liveValuesOf(const LiveValuesByIndex& all, int index) {
    const auto found = all.find(index);
    return found != all.end() ? found->second.get() : nullptr;
}

/// A coupling that follows live formulas. By itself it has no load: it keeps the bodies that they
/// read in one island, awake, and in steps that follow them.
class LiveLaw : public ForceLaw {
public:
    /// `loaded` are the bodies that it acts on, among which the world may be.
    LiveLaw(std::shared_ptr<const LiveValues> formulas, std::initializer_list<int> loaded,
            std::optional<ForceKind> arrowKind = {});

    std::span<const int> bodies() const override { return bodies_; }
    Load loadOn(const Subject& /*body*/) const override { return {}; }
    double fastestRate(const Subject& body) const override;
    double nextSwitch(const Subject& body) const override;
    bool isSteady(double /*time*/) const override { return false; }
    bool dependsOnTurning(const BodyModel& /*model*/) const override { return true; }

protected:
    const LiveValues& values() const { return *values_; }

private:
    std::shared_ptr<const LiveValues> values_;
    std::vector<int> bodies_;
};

} // namespace polhode
