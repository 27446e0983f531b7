#include "physics/property/row.h"
#include "physics/scene/thing_description.h"

namespace polhode {

namespace {

class FluidDescription final : public ThingDescription<Fluid> {
public:
    ListKey listKey() const override {
        return {"fluids", "Fluid", "Upright boxes of still fluid, in which things float.",
                mostFluids};
    }

    const Table& table() const override {
        using enum Dimension;
        static const Table rows = tableOf<Fluid>({
            nameRow<Fluid>(),
            field<&Fluid::position>("position", "Position", "Where the middle of its surface is.")
                .measures(Length),
            field<&Fluid::size>("size", "Size", "Its width, breadth and depth.")
                .measures(Length, positive)
                .required(),
            field<&Fluid::density>("density", "Density",
                                   "The density of the fluid. That of water is 1000 kg/m^3.")
                .measures(Density, positive),
            field<&Fluid::viscosity>("viscosity", "Viscosity",
                                     "The viscosity of the fluid. That of water is 0.001 Pa s, and "
                                     "that of glycerine is 1.4 Pa s.")
                .measures(Viscosity, notNegative),
        });
        return rows;
    }

    void carryWorldPoints(Fluid& fluid, const Pose& change) const override {
        fluid.position = change.toWorld(fluid.position);
    }
};

} // namespace

const ThingDescription<Fluid>& describeThing(Tag<Fluid> /*kind*/) {
    static const FluidDescription description;
    return description;
}

} // namespace polhode
