#include "physics/joints/joints.h"

#include "physics/joints/joint_description.h"

namespace polhode {

namespace {

/// Gives `ask(description, type)`, with the joint's type as its own struct.
template <class AnyType, class Ask>
decltype(auto) describing(AnyType& type, Ask ask) {
    return std::visit(
        [&]<class J>(J& own) { return ask(jointDescription<std::remove_const_t<J>>(), own); },
        type);
}

std::string_view wordOfJoint(const JointType& type) {
    return describing(type, [&](const auto& its, auto&) { return its.word(); });
}

const JointType* typeOfJoint(const Joint* joint) {
    return &joint->type;
}

/// The rows of one type. They apply only to a joint of that type.
Rows<Joint> rowsOfType(const JointType& type, const Row<Joint>& length) {
    return describing(type, [&]<class J>(const JointDescription<J>& its, const J&) {
        Rows<Joint> rows = its.rows(length);
        for (Row<Joint>& row : rows) {
            row.when([](const Joint& joint) { return joint.is<J>(); });
        }
        return rows;
    });
}

/// A value that means the same to both types, such as an axis, is kept.
void becomeJoint(Joint& joint, const JointType& type) {
    const Joint before = joint;
    joint.type = type;
    const Row<Joint> length = field<&Joint::length>({}, {}, {});
    const Rows<Joint> oldRows = rowsOfType(before.type, length);
    for (const Row<Joint>& row : rowsOfType(type, length)) {
        for (const Row<Joint>& old : oldRows) {
            const Property& from = old.property;
            const Property& to = row.property;
            if (from.key == to.key && to.kind != Kind::Reference &&
                from.dimension == to.dimension && !to.hasChildren()) {
                to.set(&joint, from.get(&before));
            }
        }
    }
}

bool holdsBodies(const Joint& joint) {
    return !joint.is<Gear>();
}

void checkJoint(const Joint& joint) {
    requireOf(joint.a != Id::World, "a", "must name a body, a top or a soft body");
    requireOf(joint.a != joint.b, "b", "cannot be the same as a");
    describing(joint.type, [](const auto& its, auto& own) { its.check(own); });
}

} // namespace

JointCoordinate coordinateOf(const Joint& joint) {
    return describing(joint.type, [&](const auto& its, auto&) { return its.coordinate(); });
}

double lengthBetween(const Joint& joint, const Vec3& anchorA, const Vec3& anchorB) {
    return describing(joint.type, [&](const auto& its, auto& own) {
        return its.lengthBetween(own, anchorA, anchorB);
    });
}

bool letsBodiesCollide(const Joint& joint) {
    return joint.collide.value_or(
        describing(joint.type, [](const auto& its, auto&) { return its.letsBodiesCollide(); }));
}

void carryWorldEnds(Joint& joint, const Pose& change) {
    if (joint.b == Id::World && (joint.anchorB || hasLength(joint))) {
        joint.anchorB = change.toWorld(joint.anchorB.value_or(Vec3::Zero()));
    }
    // A track's path is its body b's, unless that is the world.
    if (joint.b == Id::World || !joint.is<Track>()) {
        describing(joint.type,
                   [&](const auto& its, auto& own) { its.carryWorldPoints(own, change); });
    }
}

void startReadingAt(Joint& joint, double coordinate) {
    return describing(joint.type, [&](const auto& its, auto& own) {
        return its.startReadingAt(own, coordinate);
    });
}

void alignFrames(JointModel& model, const Vec3& axis, const Transform& placeA,
                 const Transform& placeB) {
    const Vec3 unit = axis.normalized();
    model.frameA.col(0) = unit.unitOrthogonal();
    model.frameA.col(1) = unit.cross(model.frameA.col(0));
    model.frameA.col(2) = unit;
    model.frameB = placeB.rotation.transpose() * placeA.rotation * model.frameA;
}

JointModel compileJoint(const Joint& joint, const Transform& placeA, const Transform& placeB) {
    JointModel model{.id = joint.id,
                     .anchorA = joint.anchorA,
                     .anchorB = joint.anchorB.value_or(Vec3::Zero()),
                     .length = joint.length.value_or(0),
                     .strength = joint.strength};
    alignFrames(model, Vec3::UnitZ(), placeA, placeB);
    model.kinematics = describing(joint.type, [&](const auto& its, auto& own) {
        return &its.compile(own, placeA, placeB, model);
    });
    return model;
}

Table makeJointTable(Value (*lengthAsPlaced)(const Scene&, const Joint&),
                     Value (*anchorAsPlaced)(const Scene&, const Joint&)) {
    using enum Dimension;
    Rows<Joint> rows{
        nameRow<Joint>(),
        typeRow<Joint, JointType, typeOfJoint, becomeJoint>(
            wordOfJoint, "The kind of joint, which decides its other keys."),
        field<&Joint::a>("a", "Body a", "The first thing that it holds.")
            .required()
            .when(holdsBodies),
        field<&Joint::b>("b", "Body b",
                         "The second thing that it holds, which is the world unless it is given.")
            .when(holdsBodies),
        field<&Joint::anchorA>(
            "anchor_a", "Anchor on a",
            "Where it holds a, in a's frame. On a soft body, this is a point of the rest shape.")
            .measures(Length)
            .when(holdsBodies),
        field<&Joint::anchorB>("anchor_b", "Anchor on b",
                               "Where it holds b, in b's frame. Unless it is given, a ball, weld, "
                               "hinge or slider takes the place where a's anchor lies.")
            .measures(Length)
            .derived(anchorAsPlaced)
            .when(hasAnchorOnB),
        field<&Joint::collide>("collide", "Ends collide",
                               "Whether a and b can collide with each other. By default they can "
                               "on a spring or a rope.")
            .derived<Joint>(
                [](const Scene&, const Joint& joint) -> Value { return letsBodiesCollide(joint); }),
        field<&Joint::strength>("strength", "Strength",
                                "The joint breaks for good once its force passes this. It never "
                                "breaks unless this is given.")
            .measures(Force, positive)
            .rare(),
    };
    const Row<Joint> length =
        field<&Joint::length>(
            "length", "Length",
            "The length that it holds. It is the length as placed unless it is given.")
            .measures(Length, notNegative)
            .derived(lengthAsPlaced);
    for (const JointType& type : oneOfEach<JointType>()) {
        std::ranges::move(rowsOfType(type, length), std::back_inserter(rows));
    }
    return tableOf<Joint>(rows, checkJoint);
}

} // namespace polhode
