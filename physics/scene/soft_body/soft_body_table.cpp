#include "physics/property/row.h"
#include "physics/scene/soft_body/soft_mesh.h"
#include "physics/scene/soft_body/soft_nodes.h"

#include <fmt/format.h>

namespace polhode {
namespace {

using SoftRow = Row<SoftBody>;

template <class Form>
bool hasForm(const SoftBody& body) {
    return std::holds_alternative<Form>(body.form);
}

template <class Form>
SoftRow ofForm(const Row<Form>& row) {
    return row.template of<&SoftBody::form>();
}

const SoftForm* formOfBody(const SoftBody* body) {
    return &body->form;
}

std::string_view wordOfForm(const SoftForm& form) {
    return std::visit(Overloaded{[](const Cloth&) { return "cloth"; },
                                 [](const SoftRing&) { return "ring"; },
                                 [](const Lattice&) { return "lattice"; }},
                      form);
}

SoftRow softTypeRow() {
    return typeRow<SoftBody, SoftForm, formOfBody, changeSoftType>(
               wordOfForm, "A sheet, a rim about a hub, or a block of springs.")
        .under("Shape");
}

void checkNodeTotal(const SoftForm& form, std::string_view key) {
    const std::size_t count = nodeCount(form);
    requireOf(count >= 2, key, "a soft body needs at least 2 nodes in all");
    requireOf(count <= mostNodesInSoftBody, key,
              fmt::format("that makes {} nodes, and a soft body may have at most {}", count,
                          mostNodesInSoftBody));
}

template <class Form>
constexpr double fewestNodesASide = std::is_same_v<Form, Cloth> ? 2 : 1;

/// Validates a node count before narrowing it to an int.
int nodesASide(double count, double fewest) {
    requireOf(count == std::trunc(count), "", fmt::format("must be whole numbers, not {}", count));
    requireOf(count >= fewest, "", fmt::format("must each be at least {}, not {}", fewest, count));
    requireOf(count <= mostNodesInSoftBody, "",
              fmt::format("a soft body may have at most {} nodes, not {} a side",
                          mostNodesInSoftBody, count));
    return static_cast<int>(count);
}

/// `Counts` is a vector of doubles, so that property paths and inspector fields can address its
/// components as they do any vector's.
template <class Form, class Counts>
SoftRow gridNodesRow(Kind kind, std::string_view sentence) {
    SoftRow row(kind, "nodes", "Nodes", sentence);
    row.property.isWhole = true;
    row.through(
        [](const SoftBody& body) -> Value {
            const auto* form = std::get_if<Form>(&body.form);
            Counts counts = Counts::Zero();
            for (int i = 0; form != nullptr && i < counts.size(); ++i) {
                counts[i] = form->nodes.at(i);
            }
            return counts;
        },
        [](SoftBody& body, const Value& value) {
            Form form = std::get<Form>(body.form);
            for (int i = 0; i < std::ssize(form.nodes); ++i) {
                form.nodes.at(i) = nodesASide(std::get<Counts>(value)[i], fewestNodesASide<Form>);
            }
            checkNodeTotal(form, "");
            changeNodes(body, form);
        });
    return row.within({fewestNodesASide<Form>, mostNodesInSoftBody})
        .required()
        .when(hasForm<Form>)
        .under("Shape");
}

SoftRow ringNodesRow() {
    return SoftRow(Kind::Integer, "nodes", "Nodes", "How many nodes lie on the rim.")
        .through(
            [](const SoftBody& body) -> Value {
                const auto* ring = std::get_if<SoftRing>(&body.form);
                return std::int64_t{ring != nullptr ? ring->nodes : 0};
            },
            [](SoftBody& body, const Value& value) {
                const auto count = static_cast<double>(std::get<std::int64_t>(value));
                changeNodes(body,
                            SoftRing{std::get<SoftRing>(body.form).radius, nodesASide(count, 3)});
            })
        .within({3, mostNodesInSoftBody - 1})
        .required()
        .when(hasForm<SoftRing>)
        .under("Shape");
}

SoftRow pinPatternRow() {
    SoftRow row(Kind::Integer, "pinned", "Pinned", "Which nodes are held where they start.");
    row.through(
        [](const SoftBody& body) {
            const auto* pattern = std::get_if<PinPattern>(&body.pinned);
            return pattern != nullptr ? Value(static_cast<std::int64_t>(*pattern)) : Value();
        },
        [](SoftBody& body, const Value& value) {
            body.pinned = static_cast<PinPattern>(std::get<std::int64_t>(value));
        });
    row.property = asChoice(row.property, {"none", "top", "left", "corners", "edges", "all"});
    return row.under("Soft body");
}

SoftRow pinListRow() {
    return SoftRow(Kind::Indices, "pinned", "Pinned nodes",
                   "The numbers of the nodes that are held. They count from 0 along x, then y, "
                   "then z. A ring's hub comes last.")
        .through(
            [](const SoftBody& body) {
                const auto* listed = std::get_if<std::vector<int>>(&body.pinned);
                return listed != nullptr ? Value(*listed) : Value();
            },
            [](SoftBody& body, const Value& value) {
                body.pinned =
                    isGiven(value) ? Pins(std::get<std::vector<int>>(value)) : PinPattern::None;
            })
        .under("Soft body");
}

SoftRow softStiffnessRow(Dimension dimension, bool (*applies)(const SoftBody&),
                         std::string_view sentence) {
    return field<&SoftBody::stiffness>("stiffness", "Stiffness", sentence)
        .measures(dimension, positive)
        .required()
        .when(applies)
        .under("Soft body");
}

void checkSoftBody(const SoftBody& body) {
    checkNodeTotal(body.form, "nodes");
    const std::size_t count = nodeCount(body.form);
    const auto checkNode = [count](int node, const char* key) {
        if (node < 0 || std::cmp_greater_equal(node, count)) {
            throw InputError(
                key, fmt::format("there is no node {}; they count from 0 to {}", node, count - 1));
        }
    };
    if (const auto* pins = std::get_if<std::vector<int>>(&body.pinned)) {
        for (const int pin : *pins) {
            checkNode(pin, "pinned");
        }
    }
    for (const NodePair& cut : body.cuts) {
        checkNode(cut[0], "cuts");
        checkNode(cut[1], "cuts");
        if (!springJoins(body.form, cut)) {
            throw InputError("cuts",
                             fmt::format("no spring joins nodes {} and {}", cut[0], cut[1]));
        }
    }
    const auto checkLength = [count](const std::vector<Vec3>& list, const char* key) {
        requireOf(list.empty() || list.size() == count, key,
                  fmt::format("needs one for each of the {} nodes, not {}", count, list.size()));
    };
    checkLength(body.nodePositions, "node_positions");
    checkLength(body.nodeVelocities, "node_velocities");
}

const Table& softAppearanceTable() {
    static const Table table = [] {
        Table wider = appearanceTable();
        wider.rows.push_back(
            field<&Appearance::strain>("strain", "Show strain",
                                       "Draws its springs, coloured by their stretch.")
                .property);
        return wider;
    }();
    return table;
}

SoftRow clothSizeRow() {
    auto row = field<&Cloth::size>("size", "Size", "Its width and height; it starts upright.");
    row.property.kind = Kind::UprightPair;
    return ofForm(row.measures(Dimension::Length, positive).required().under("Shape"));
}

} // namespace

const Table& softBodyTable() {
    using enum Dimension;
    static const Table table = tableOf<SoftBody>(
        {
            nameRow<SoftBody>(),
            softTypeRow(),
            clothSizeRow(),
            ofForm(field<&Lattice::size>("size", "Size", "The full length of each side.")
                       .measures(Length, positive)
                       .required()
                       .under("Shape")),
            ofForm(field<&SoftRing::radius>("radius", "Radius",
                                            "The distance from the hub to the rim.")
                       .measures(Length, positive)
                       .required()
                       .under("Shape")),
            gridNodesRow<Cloth, Vec2>(Kind::UprightPair,
                                      "How many nodes lie across it, and how many up it."),
            gridNodesRow<Lattice, Vec3>(Kind::Vector, "How many nodes lie along each side. With 1, "
                                                      "that side only sets the cross-section."),
            ringNodesRow(),
            field<&SoftBody::thickness>(
                "thickness", "Thickness",
                "Its thickness in contact. Each surface lies half of this from the nodes.")
                .measures(Length, positive)
                .shownIn("mm")
                .under("Shape"),
            field<&SoftBody::mass>("mass", "Mass", "The mass of all its nodes together.")
                .measures(Mass, positive)
                .required()
                .under("Soft body"),
            softStiffnessRow(Stiffness, hasForm<Cloth>,
                             "The tension on each metre of width that would double its length."),
            softStiffnessRow(Stiffness, hasForm<SoftRing>,
                             "The stiffness of all its spokes together."),
            softStiffnessRow(Pressure, hasForm<Lattice>, "Young's modulus of its material."),
            ofForm(field<&Cloth::bendingStiffness>(
                       "bending_stiffness", "Bending stiffness",
                       "The moment on each metre of width that bends it to a radius of 1 m.")
                       .measures(Torque, notNegative)
                       .under("Soft body")),
            field<&SoftBody::dampingRatio>(
                "damping_ratio", "Damping ratio",
                "The damping of its slowest stretching vibration: at 0 it never dies away, and at "
                "1 it just settles with no overshoot.")
                .within({0, 10})
                .under("Soft body"),
            ofForm(field<&Cloth::inextensible>("inextensible", "Inextensible",
                                               "Whether its threads keep their lengths. The "
                                               "stiffness still sets how it shears.")
                       .under("Soft body")),
            ofForm(field<&Cloth::dragCoefficient>("drag_coefficient", "Drag coefficient",
                                                  "Scales the air's force across its faces.")
                       .within(notNegative)
                       .under("Soft body")),
            pinPatternRow(),
            pinListRow(),
            field<&SoftBody::cuts>("cuts", "Cuts", "The springs that have been cut.")
                .under("Soft body"),
            field<&SoftBody::pose, &Pose::position>("position", "Position", "Where its centre is.")
                .measures(Length)
                .state()
                .under("Placement"),
            // Not state: a body that bends has no one orientation during a run.
            field<&SoftBody::pose, &Pose::orientation>("orientation", "Rotation",
                                                       "How it is turned from the world's axes.")
                .under("Placement"),
            field<&SoftBody::velocity>("velocity", "Velocity",
                                       "The velocity of the whole body, in the world frame.")
                .measures(Speed)
                .state()
                .under("Placement"),
            nested<&SoftBody::material>("material", "Material", materialTable,
                                        "How its surface grips and bounces."),
            nested<&SoftBody::appearance>("appearance", "Appearance", softAppearanceTable,
                                          "How it is drawn."),
            field<&SoftBody::nodePositions>("node_positions", "Starts",
                                            "Where each node starts, if not in the rest shape.")
                .measures(Length)
                .under("Placement"),
            field<&SoftBody::nodeVelocities>(
                "node_velocities", "Node velocities",
                "The velocity of each node, which is added to that of the whole body.")
                .measures(Speed)
                .under("Placement"),
        },
        checkSoftBody);
    return table;
}

} // namespace polhode
