#include "physics/core/units.h"
#include "physics/property/row.h"
#include "physics/scene/thing_description.h"

namespace polhode {

namespace {

void checkParameter(const Parameter& parameter) {
    requireBuilds("unit", [&] { dimensionOfUnit(parameter.unit); });
    requireOf(parameter.min.value_or(-infinity) < parameter.max.value_or(infinity), "max",
              "must be above min");
}

class ParameterDescription final : public ThingDescription<Parameter> {
public:
    ListKey listKey() const override {
        return {"parameters", "Parameter",
                "Named numbers that formulas can use, each with a slider.", mostParameters};
    }

    const Table& table() const override {
        static const Table rows = tableOf<Parameter>(
            {
                nameRow<Parameter>(),
                field<&Parameter::unit>(
                    "unit", "Unit",
                    "The unit that it is shown in, which is taken from a value such as \"80 cm\". "
                    "A parameter with no unit fits any dimension."),
                field<&Parameter::value>("value", "Value", "The value that formulas read.")
                    .inOwnUnit()
                    .required(),
                field<&Parameter::min>("min", "Slider from", "Where its slider starts.")
                    .inOwnUnit(),
                field<&Parameter::max>("max", "Slider to", "Where its slider ends.").inOwnUnit(),
            },
            checkParameter);
        return rows;
    }
};

} // namespace

const ThingDescription<Parameter>& describeThing(Tag<Parameter> /*kind*/) {
    static const ParameterDescription description;
    return description;
}

} // namespace polhode
