#pragma once

#include "physics/core/channel.h"
#include "physics/core/expression/operations.h"
#include "physics/core/limits.h"

#include <array>
#include <span>
#include <vector>

namespace polhode {

/// What a run of a program found at the places where it is not smooth, or is periodic.
struct Trace {
    using List = std::array<double, mostFormulaBranches>;
    List outcomes{}; ///< of comparisons, signs and whole parts
    List phases{};   ///< the angles of sines, cosines and tangents
};

/// A formula, compiled to steps on a stack of numbers. It is pure arithmetic on the time and on the
/// values of its channels.
class Program {
public:
    // Each of these adds a step, in postfix order. They throw `InputError` past a limit.
    void pushConstant(double value);
    void pushTime();
    void pushChannel(const Channel& channel);
    void call(const Operation& operation, std::size_t operands);
    void append(const Program& other);

    const std::vector<Channel>& channels() const { return channels_; }
    /// It names neither the time nor a channel. Such parts are worked out as they are added.
    bool isConstant() const { return steps_.size() == 1 && endsInConstants(1); }
    /// The value of the last step, if that is a constant.
    std::optional<double> lastConstant() const;
    bool hasJumps() const { return jumps_ > 0; }
    bool hasPhases() const { return phases_ > 0; }

    /// `inputs` are the values of `channels`. With `held`, its jumps keep the outcomes of that
    /// trace, so that the result is smooth.
    double run(double time, std::span<const double> inputs, Trace* found = nullptr,
               const Trace* held = nullptr) const;

    bool operator==(const Program&) const = default;

private:
    struct Step {
        enum class Kind { Constant, Time, Input, Call, Modulo };
        Kind kind = Kind::Constant;
        double constant = 0;
        std::size_t index = 0; ///< of an input; or how many operands a call has
        const Operation* operation = nullptr;
        bool operator==(const Step&) const = default;
    };

    void add(const Step& step, std::size_t taken);
    bool endsInConstants(std::size_t count) const;

    std::vector<Step> steps_;
    std::vector<Channel> channels_;
    std::size_t height_ = 0; ///< of the stack, after the last step
    std::size_t jumps_ = 0;
    std::size_t phases_ = 0;
};

} // namespace polhode
