#include "physics/scene/surface.h"

#include "physics/property/row.h"

namespace polhode {

const Table& materialTable() {
    using enum Dimension;
    static const Table table = tableOf<Material>({
        field<&Material::friction>("friction", "Friction",
                                   "The coefficient of friction while sliding.")
            .within(notNegative),
        field<&Material::staticFriction>("static_friction", "Static friction",
                                         "The coefficient of friction while stuck. It equals the "
                                         "sliding one unless it is given.")
            .within(notNegative)
            .defaultsTo("friction")
            .rare(),
        field<&Material::restitution>(
            "restitution", "Restitution",
            "How well it bounces: 0 stops dead, and 1 bounces with no loss.")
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
            "color", "Colour",
            "Its colour in the view and in the charts. One is picked for you unless it is given."),
        field<&Appearance::opacity>("opacity", "Opacity",
                                    "How opaque it is drawn: 0 is clear, and 1 is solid.")
            .within(zeroToOne),
        field<&Appearance::visible>(
            "visible", "Visible",
            "Whether it is drawn. A hidden thing still takes part in the run."),
        field<&Appearance::trail>("trail", "Trail", "Draws the path that it has taken."),
        field<&Appearance::wireframe>("wireframe", "Wireframe", "Draws its edges.").rare(),
        field<&Appearance::wireColor>("wire_color", "Wire colour",
                                      "The colour of the wireframe's edges.")
            .rare(),
        field<&Appearance::texture>(
            "texture", "Texture",
            "The path of a picture to draw on it, relative to the scene's folder.")
            .rare(),
        field<&Appearance::group>(
            "group", "Group",
            "The name of its group. Things of one group share a folder in the outline."),
    });
    return table;
}

} // namespace polhode
