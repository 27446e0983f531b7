#include "physics/scene/top/part_tables.h"

#include "physics/property/row.h"
#include "physics/scene/top/top.h"
#include "physics/shapes/shapes.h"

namespace polhode {
namespace {

/// A shape keeps its proportions, so either size scales it as a whole.
template <double TopPart::* Member, double (*InEffect)(const TopPart&)>
void resizePart(TopPart& part, const Value& value) {
    const double size = std::get<double>(value);
    if (!part.shape) {
        part.*Member = size;
        return;
    }
    requireOf(size > 0 && InEffect(part) > 0, "", "must be above 0");
    scalePart(part, size / InEffect(part));
}

template <auto Member>
Rows<TopPart> plainPartRows() {
    using enum Dimension;
    return {
        field<&TopPart::label>("label", "Label", "What this part is called."),
        field<&TopPart::mass>("mass", "Mass", "The mass of this part alone, without any weights.")
            .measures(Mass, positive)
            .shownIn("g")
            .beforeSet([](TopPart& part) { part.density.reset(); })
            .template derived<Top>([](const Scene&, const Top& top) -> Value {
                return bareMassProperties((top.*Member).part).mass;
            }),
        Row<TopPart>(Kind::Number, "radius", "Radius", "The radius of the part at its widest.")
            .through([](const TopPart& part) -> Value { return part.radius; },
                     resizePart<&TopPart::radius, radiusOf>)
            .measures(Length, positive)
            .shownIn("mm")
            .template derived<Top>(
                [](const Scene&, const Top& top) -> Value { return radiusOf((top.*Member).part); }),
        Row<TopPart>(Kind::Number, "height", "Height", "The height that this part adds to the top.")
            .through([](const TopPart& part) -> Value { return part.height; },
                     resizePart<&TopPart::height, heightOf>)
            .measures(Length, positive)
            .shownIn("mm")
            .template derived<Top>(
                [](const Scene&, const Top& top) -> Value { return heightOf((top.*Member).part); }),
        field<&TopPart::inertia>("inertia", "Inertia",
                                 "The moment of inertia about the axis. It is that of a uniform "
                                 "cylinder unless it is given.")
            .measures(Inertia, positive)
            .shownIn("g cm^2")
            .beforeSet(
                [](TopPart& part) { requireOf(!part.shape, "", "follows from the part's shape"); })
            .template derived<Top>([](const Scene&, const Top& top) -> Value {
                const MassProperties own = bareMassProperties((top.*Member).part);
                return own.inertia(2, 2) + own.mass * own.center.head<2>().squaredNorm();
            }),
    };
}

const Table& weightTable() {
    using enum Dimension;
    static const Table table = tableOf<BalanceWeight>({
        field<&BalanceWeight::mass>("mass", "Mass",
                                    "The mass of the weight, which counts as a point.")
            .measures(Mass, positive)
            .shownIn("g"),
        field<&BalanceWeight::radius>("radius", "Radius", "How far it is from the top's axis.")
            .measures(Length, notNegative)
            .shownIn("mm"),
        field<&BalanceWeight::azimuth>(
            "azimuth", "Azimuth", "Its angle round the axis, counter-clockwise from the top's +x.")
            .measures(Angle),
        field<&BalanceWeight::height>("height", "Height",
                                      "Its height above the part's lowest point.")
            .measures(Length)
            .shownIn("mm"),
    });
    return table;
}

template <auto Member>
Rows<TopPart> shapedPartRows(std::string_view label, std::string_view weightLabel) {
    Rows<TopPart> rows = plainPartRows<Member>();
    for (Row<TopPart>& row : rows) {
        if (const std::string_view key = row.property.key; key != "label") {
            row.yieldsTo(key == "mass" ? "density" : "shape");
        }
    }
    rows.insert(
        rows.begin() + 2,
        field<&TopPart::density>("density", "Density", "Sets the mass from the part's volume.")
            .measures(Dimension::Density, positive)
            .template derived<Top>([](const Scene&, const Top& top) -> Value {
                const TopPart& part = (top.*Member).part;
                const double volume = volumeOf(part);
                return volume > 0 ? Value(bareMassProperties(part).mass / volume) : Value();
            }));
    rows.push_back(nested<&TopPart::shape>("shape", label, shapeTable,
                                           "The part's shape, in place of a cylinder. Its origin "
                                           "is on the axis, and it rests on the part below."));
    rows.push_back(nested<&TopPart::weights>("weights", weightLabel, weightTable,
                                             "Point masses that balance the part, or unbalance it.")
                       .atMost(mostBalanceWeights));
    return rows;
}

/// The rows of a `TopPart`, followed by those of the struct that holds it.
template <class Part>
Table partTable(const Rows<TopPart>& shared, const Rows<Part>& own) {
    Table table = tableOf<Part>({}, [](const Part& whole) {
        const std::optional<Shape>& shape = whole.part.shape;
        requireOf(!shape || (!isMassless(*shape) && canBePartOfCompound(*shape)), "shape",
                  "must be a solid that fills some space, and cannot be a bowl");
    });
    Part defaults;
    for (const Row<TopPart>& row : shared) {
        Property& wide = table.rows.emplace_back(narrowed(
            row.property, [](void* whole) -> void* { return &Row<Part>::owner(whole).part; }));
        wide.applies = nullptr;
        wide.initial = wide.hasChildren() ? wide.initial : wide.get(&defaults);
    }
    for (const Row<Part>& row : own) {
        table.rows.push_back(row.property);
    }
    return table;
}

} // namespace

const Table& layerTable() {
    constexpr Range bladeCounts{0, 64};
    static const Table table = partTable<Layer>(
        shapedPartRows<&Top::layer>("Layer's shape", "Layer's weight"),
        {
            field<&Layer::friction>(
                "friction", "Friction",
                "The coefficient of friction of the layer's and the disc's rims.")
                .within(notNegative),
            field<&Layer::restitution>("restitution", "Restitution",
                                       "How well the layer's and the disc's rims bounce.")
                .within(zeroToOne),
            field<&Layer::rollingFriction>("rolling_friction", "Rolling friction",
                                           "The torque against rolling on a rim, for each newton "
                                           "of load. It brings a fallen top to rest.")
                .measures(Dimension::Length, notNegative)
                .shownIn("mm"),
            field<&Layer::attack>(
                "attack", "Attack",
                "How far the blades of a layer with no shape deflect a hit, on average.")
                .within(notNegative),
            field<&Layer::attackSpread>("attack_spread", "Attack spread",
                                        "How much the attack varies from hit to hit.")
                .within(notNegative),
            field<&Layer::blades>("blades", "Blades",
                                  "How many blades are drawn on a layer with no shape. It still "
                                  "collides as a cylinder.")
                .within(bladeCounts),
            field<&Layer::dragCoefficient>("drag_coefficient", "Drag coefficient",
                                           "Scales the air's force on the whole top.")
                .within(notNegative),
            field<&Layer::spinDrag>(
                "spin_drag", "Spin drag",
                "Scales the air's torque, which grows as the square of the spin.")
                .within(notNegative),
        });
    return table;
}

const Table& discTable() {
    static const Table table =
        partTable<Disc>(shapedPartRows<&Top::disc>("Disc's shape", "Disc's weight"), {});
    return table;
}

const Table& driverTable() {
    using enum Dimension;
    static const Table table = partTable<Driver>(
        plainPartRows<&Top::driver>(),
        {
            choice<&Driver::tip>("tip", "Tip", {"ball", "flat", "sharp"},
                                 "What the top stands on: a ball, a disc or a point."),
            field<&Driver::tipRadius>("tip_radius", "Tip radius",
                                      "The radius of the tip. Unless it is given, it is 2 mm for a "
                                      "ball and 0.8 mm for a flat tip.")
                .measures(Length, positive)
                .shownIn("mm")
                .derived<Top>(
                    [](const Scene&, const Top& top) -> Value { return tipRadius(top.driver); }),
            field<&Driver::patchRadius>("patch_radius", "Patch radius",
                                        "The tip resists spin as a disc of this radius does.")
                .measures(Length, notNegative)
                .shownIn("mm"),
            field<&Driver::friction>("friction", "Friction", "The tip's coefficient of friction.")
                .within(notNegative),
            field<&Driver::restitution>("restitution", "Restitution", "How well the tip bounces.")
                .within(zeroToOne),
            field<&Driver::rollingDamping>("rolling_damping", "Rolling damping",
                                           "The tip's resistance to rolling, in proportion to the "
                                           "rate of rolling. It rights a top after a knock.")
                .measures(RollingDamping, notNegative),
            field<&Driver::modulus>("modulus", "Tip modulus",
                                    "Young's modulus of a soft, flat tip, such as 5 MPa for "
                                    "rubber. The tip is rigid unless this is given.")
                .measures(Pressure, positive)
                .shownIn("MPa"),
        });
    return table;
}

} // namespace polhode
