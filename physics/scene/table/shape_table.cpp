#include "physics/core/overloaded.h"
#include "physics/geometry/hull.h"
#include "physics/geometry/polygon.h"
#include "physics/scene/table/row.h"

#include <algorithm>
#include <array>

namespace polhode::table {
namespace {

template <std::size_t... Index>
Shape shapeOfIndex(std::size_t index, std::index_sequence<Index...> /*all*/) {
    return std::array{Shape(std::in_place_index<Index>)...}.at(index);
}

Row<Shape> shapeTypeRow() {
    Row<Shape> row(Kind::Integer, "type", "Type",
                   "The kind of shape, which decides its other keys.");
    row.through(
        [](const Shape& shape) -> Value { return static_cast<std::int64_t>(shape.index()); },
        [](Shape& shape, const Value& value) {
            const auto index = static_cast<std::size_t>(std::get<std::int64_t>(value));
            if (index != shape.index()) {
                shape = shapeOfIndex(index, std::make_index_sequence<std::variant_size_v<Shape>>());
            }
        });
    row.property = asChoice(row.property,
                            {"sphere", "ellipsoid", "box", "cylinder", "capsule", "cone", "plane",
                             "segment", "prism", "lathe", "hull", "mesh", "compound", "bowl"});
    return row.required();
}

template <auto Member>
Row<Shape> sizeRow(std::string_view key, std::string_view label, std::string_view sentence,
                   Range range = positive) {
    return field<Member>(key, label, sentence)
        .measures(Dimension::Length, range)
        .required()
        .template of<Shape>();
}

bool isDrawn(const Bowl& bowl) {
    return bowl.profile == BowlProfile::Drawn;
}

bool isFormula(const Bowl& bowl) {
    return !isDrawn(bowl);
}

Row<Shape> namedProfileRow() {
    Row<Bowl> row(Kind::Integer, "profile", "Profile", "The curve from the centre to the rim.");
    row.through(
        [](const Bowl& bowl) {
            return isDrawn(bowl) ? Value() : Value(static_cast<std::int64_t>(bowl.profile));
        },
        [](Bowl& bowl, const Value& value) {
            bowl.profile = static_cast<BowlProfile>(std::get<std::int64_t>(value));
            bowl.points.clear();
        });
    row.property = asChoice(row.property, {"parabolic", "spherical"});
    return row.of<Shape>();
}

Row<Shape> drawnProfileRow() {
    return Row<Bowl>(Kind::Pairs, "profile", "Profile",
                     "Points (r, z) from the centre outward, joined smoothly.")
        .through([](const Bowl& bowl) { return isDrawn(bowl) ? Value(bowl.points) : Value(); },
                 [](Bowl& bowl, const Value& value) {
                     bowl.profile = isGiven(value) ? BowlProfile::Drawn : BowlProfile::Parabolic;
                     bowl.points = Holding<std::optional<std::vector<Vec2>>>::from(value).value_or(
                         std::vector<Vec2>());
                 })
        .measures(Dimension::Length)
        .of<Shape>();
}

/// Places the error of a geometric construction at the key that it was made from.
template <class Construction>
void requireBuilds(const char* key, Construction build) {
    try {
        build();
    } catch (const InputError& error) {
        throw error.within(key);
    }
}

void checkPrism(const Prism& prism) {
    require(prism.outline.size() >= 3, "outline", "needs at least three points");
    requireBuilds("outline", [&] { convexPieces(prism.outline); });
}

void checkLathe(const Lathe& lathe) {
    require(lathe.profile.size() >= 3, "profile", "needs at least three points");
    require(lathe.profile.front().x() == 0 && lathe.profile.back().x() == 0, "profile",
            "must start and end on the axis, at r = 0");
    require(std::ranges::all_of(lathe.profile, [](const Vec2& p) { return p.x() >= 0; }), "profile",
            "r cannot be negative");
    requireBuilds("profile", [&] { checkOutline(lathe.profile); });
}

void checkHull(const Hull& hull) {
    require(hull.points.size() >= 4, "points", "needs at least four points");
    requireBuilds("points", [&] { sharedHull(hull.points); });
}

void checkCompoundPart(const CompoundPart& part) {
    require(!std::holds_alternative<Plane>(part.shape) && !std::holds_alternative<Bowl>(part.shape),
            "shape", "a plane or a bowl cannot be a part; make it a body of its own");
}

void checkBowl(const Bowl& bowl) {
    require(bowl.profile != BowlProfile::Spherical || bowl.depth <= bowl.radius, "depth",
            "a spherical bowl cannot be deeper than its radius");
    if (isDrawn(bowl)) {
        const auto r = [](const Vec2& point) { return point.x(); };
        require(bowl.points.size() >= 2, "profile", "needs at least two points");
        require(r(bowl.points.front()) >= 0, "profile", "r cannot be negative");
        require(std::ranges::adjacent_find(bowl.points, std::greater_equal(), r) ==
                    bowl.points.end(),
                "profile", "r must rise from each point to the next");
    }
}

void checkShape(const Shape& shape) {
    std::visit(Overloaded{
                   [](const Segment& s) { require(s.from != s.to, "to", "is the same as from"); },
                   [](const Prism& s) { checkPrism(s); },
                   [](const Lathe& s) { checkLathe(s); },
                   [](const Hull& s) { checkHull(s); },
                   [](const Mesh& s) { require(!s.file.empty(), "file", "cannot be empty"); },
                   [](const Compound& s) { require(!s.parts.empty(), "parts", "cannot be empty"); },
                   [](const Bowl& s) { checkBowl(s); },
                   [](const auto&) {},
               },
               shape);
}

const Table& compoundPartTable() {
    static const Table table = tableOf<CompoundPart>(
        {
            nested<&CompoundPart::shape>("shape", "Shape", shapeTable, "The part's own shape.")
                .required(),
            field<&CompoundPart::pose, &Pose::position>(
                "position", "Position", "Of the part's origin, in the body's frame.")
                .measures(Dimension::Length),
            field<&CompoundPart::pose, &Pose::orientation>(
                "orientation", "Rotation", "How the part is turned within the body."),
        },
        checkCompoundPart);
    return table;
}

const Table& bowlExitTable() {
    static const Table table = tableOf<BowlExit>({
        field<&BowlExit::azimuth>("azimuth", "Azimuth", "Of the gap's middle, from +x towards +y.")
            .measures(Dimension::Angle),
        field<&BowlExit::width>("width", "Width", "The angle that the gap spans.")
            .measures(Dimension::Angle, {0, 2 * pi}),
    });
    return table;
}

} // namespace

const Table& shapeTable() {
    using enum Dimension;
    static const Table table = tableOf<Shape>(
        {
            shapeTypeRow(),
            sizeRow<&Sphere::radius>("radius", "Radius", "From the centre to the surface."),
            sizeRow<&Ellipsoid::radii>("radii", "Radii", "Along the body's x, y and z."),
            sizeRow<&Box::size>("size", "Size", "The full length of each side."),
            sizeRow<&Cylinder::radius>("radius", "Radius", "About the body's z."),
            sizeRow<&Cylinder::height>("height", "Height", "From face to face."),
            sizeRow<&Capsule::radius>("radius", "Radius", "Of the side and of both caps."),
            sizeRow<&Capsule::height>("height", "Height", "Of the straight part.", notNegative),
            sizeRow<&Cone::radius>("radius", "Radius", "Of the base."),
            sizeRow<&Cone::height>("height", "Height", "From the base up to the apex."),
            sizeRow<&Segment::from>("from", "From", "One end, in the body's frame.", {}),
            sizeRow<&Segment::to>("to", "To", "The other end.", {}),
            sizeRow<&Prism::outline>("outline", "Outline", "The corners (x, z) of its face.", {})
                .atMost(mostOutlinePoints),
            sizeRow<&Prism::depth>("depth", "Depth", "Its thickness along y."),
            sizeRow<&Lathe::profile>("profile", "Profile",
                                     "Points (r, z) from the axis back to the axis.", {})
                .atMost(mostOutlinePoints),
            sizeRow<&Hull::points>("points", "Points", "The shape is wrapped around these.", {})
                .atMost(mostHullPoints),
            field<&Mesh::file>("file", "File", "A model, relative to the scene's folder.")
                .required()
                .of<Shape>(),
            field<&Mesh::scale>("scale", "Scale", "Metres for each unit of the model.")
                .within(positive)
                .of<Shape>(),
            nested<&Compound::parts>("parts", "Part", compoundPartTable,
                                     "Shapes fixed together, all of one density.")
                .atMost(mostCompoundParts)
                .required()
                .of<Shape>(),
            namedProfileRow(),
            drawnProfileRow().atMost(mostOutlinePoints),
            field<&Bowl::radius>("radius", "Radius", "From the axis to the rim.")
                .measures(Length, positive)
                .required()
                .when(isFormula)
                .of<Shape>(),
            field<&Bowl::depth>("depth", "Depth", "The rim's height above the centre.")
                .measures(Length, notNegative)
                .required()
                .when(isFormula)
                .of<Shape>(),
            field<&Bowl::radius>("radius", "Radius",
                                 "Of the rim; 0 ends the bowl at its last point.")
                .measures(Length, notNegative)
                .when(isDrawn)
                .of<Shape>(),
            field<&Bowl::depth>("depth", "Depth", "A drawn profile sets its own depth.")
                .measures(Length, notNegative)
                .when(isDrawn)
                .of<Shape>(),
            field<&Bowl::wall>("wall", "Wall", "The height of an upright wall on the rim.")
                .measures(Length, notNegative)
                .of<Shape>(),
            nested<&Bowl::exits>("exits", "Exit", bowlExitTable, "Gaps in the wall.")
                .atMost(mostBowlExits)
                .of<Shape>(),
        },
        checkShape);
    return table;
}

} // namespace polhode::table
