#include "physics/core/expression/program.h"

#include "physics/core/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace polhode {

namespace {

constexpr std::size_t tallestStack = 128;

void requireAtMost(std::size_t count, std::size_t most, std::string_view things) {
    if (count > most) {
        throw InputError("", fmt::format("a formula may have {} {} at most", most, things));
    }
}

} // namespace

void Program::add(const Step& step, std::size_t taken) {
    steps_.push_back(step);
    height_ = height_ + 1 - taken;
    requireAtMost(steps_.size(), mostFormulaSteps, "numbers, names and operations");
    requireAtMost(height_, tallestStack, "values waiting");
}

void Program::pushConstant(double value) {
    add({.constant = value}, 0);
}

void Program::pushTime() {
    add({Step::Kind::Time}, 0);
}

void Program::pushChannel(const Channel& channel) {
    const auto index =
        static_cast<std::size_t>(std::ranges::find(channels_, channel) - channels_.begin());
    if (index == channels_.size()) {
        channels_.push_back(channel);
    }
    requireAtMost(channels_.size(), mostFormulaChannels, "channels");
    add({.kind = Step::Kind::Input, .index = index}, 0);
}

bool Program::endsInConstants(std::size_t count) const {
    return std::ranges::all_of(std::span(steps_).last(count),
                               [](const Step& step) { return step.kind == Step::Kind::Constant; });
}

std::optional<double> Program::lastConstant() const {
    return endsInConstants(1) ? std::optional(steps_.back().constant) : std::nullopt;
}

void Program::call(const Operation& operation, std::size_t operands) {
    if (endsInConstants(operands)) {
        std::vector<double> values(operands);
        std::ranges::transform(std::span(steps_).last(operands), values.begin(), &Step::constant);
        steps_.resize(steps_.size() - operands);
        height_ -= operands;
        pushConstant(operation.compute(values));
        return;
    }
    const bool wraps = operation.name == "mod";
    jumps_ += operation.jumps || wraps ? 1 : 0;
    phases_ += operation.rule == UnitRule::OfAngle ? 1 : 0;
    requireAtMost(jumps_, mostFormulaBranches, "comparisons and other jumps");
    requireAtMost(phases_, mostFormulaBranches, "sines, cosines and tangents");
    add({wraps ? Step::Kind::Modulo : Step::Kind::Call, 0, operands, &operation}, operands);
}

void Program::append(const Program& other) {
    for (const Step& step : other.steps_) {
        if (step.operation != nullptr) {
            call(*step.operation, step.index);
        } else if (step.kind == Step::Kind::Input) {
            pushChannel(other.channels_[step.index]);
        } else {
            add(step, 0);
        }
    }
}

double Program::run(double time, std::span<const double> inputs, Trace* found,
                    const Trace* held) const {
    std::array<double, tallestStack> stack;
    stack[0] = 0;
    std::size_t height = 0;
    std::size_t jump = 0;
    std::size_t phase = 0;
    const auto decide = [&](double outcome) {
        if (found != nullptr) {
            found->outcomes[jump] = outcome;
        }
        ++jump;
        return held != nullptr ? held->outcomes[jump - 1] : outcome;
    };
    for (const Step& step : steps_) {
        height -= step.operation != nullptr ? step.index : 0;
        double& top = stack[height++];
        switch (step.kind) {
        case Step::Kind::Constant:
            top = step.constant;
            break;
        case Step::Kind::Time:
            top = time;
            break;
        case Step::Kind::Input:
            top = inputs[step.index];
            break;
        case Step::Kind::Modulo:
            top -= stack[height] * decide(std::floor(top / stack[height]));
            break;
        case Step::Kind::Call:
            if (found != nullptr && step.operation->rule == UnitRule::OfAngle) {
                found->phases[phase++] = top;
            }
            top = step.operation->compute({&top, step.index});
            top = step.operation->jumps ? decide(top) : top;
        }
    }
    return stack[0];
}

} // namespace polhode
