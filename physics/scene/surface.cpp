#include "physics/scene/surface.h"

#include "physics/property/row.h"

namespace polhode {

const Table& materialTable() {
    using enum Dimension;
    static const Table table = tableOf<Material>({
        field<&Material::friction>("friction", "Friction", "The coefficient while sliding.")
            .within(notNegative),
        field<&Material::staticFriction>(
            "static_friction", "Static friction",
            "The coefficient while stuck; the sliding one unless it is given.")
            .within(notNegative)
            .defaultsTo("friction")
            .rare(),
        field<&Material::restitution>("restitution", "Restitution",
                                      "0 stops dead, and 1 bounces with no loss.")
            .within(zeroToOne),
        field<&Material::patchRadius>(
            "patch_radius", "Patch radius",
            "A point of contact resists spin as a disc of this radius does.")
            .measures(Length, notNegative)
            .shownIn("mm")
            .rare(),
        field<&Material::rollingFriction>("rolling_friction", "Rolling friction",
                                          "The torque against rolling, for each newton of load.")
            .measures(Length, notNegative)
            .shownIn("mm"),
        field<&Material::rollingDamping>(
            "rolling_damping", "Rolling damping",
            "Adds rolling friction in proportion to the rate of rolling.")
            .measures(RollingDamping, notNegative)
            .rare(),
    });
    return table;
}

const Table& appearanceTable() {
    static const Table table = tableOf<Appearance>({
        field<&Appearance::color>(
            "color", "Colour", "In the view and in the charts; picked for you unless it is given."),
        field<&Appearance::opacity>("opacity", "Opacity", "0 is clear, and 1 is solid.")
            .within(zeroToOne),
        field<&Appearance::visible>("visible", "Visible", "A hidden thing still takes part."),
        field<&Appearance::trail>("trail", "Trail", "Draws the path that it has taken."),
        field<&Appearance::wireframe>("wireframe", "Wireframe", "Draws its edges.").rare(),
        field<&Appearance::wireColor>("wire_color", "Wire colour", "The colour of those edges.")
            .rare(),
        field<&Appearance::texture>("texture", "Texture",
                                    "A picture file, relative to the scene's folder.")
            .rare(),
        field<&Appearance::group>("group", "Group",
                                  "Things of one group share a folder in the outline."),
    });
    return table;
}

} // namespace polhode
