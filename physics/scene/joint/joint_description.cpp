#include "physics/scene/joint/as_placed.h"
#include "physics/scene/thing_description.h"

namespace polhode {

namespace {

Value lengthAsPlaced(const Scene& scene, const Joint& joint) {
    return AsPlaced(scene).length(joint);
}

Value anchorAsPlaced(const Scene& scene, const Joint& joint) {
    return AsPlaced(scene).anchorB(joint);
}

QuantityTable makeJointQuantities() {
    SampleQuantities<&Frame::joints> rows("a joint");
    using enum Dimension;
    rows.add("force", Force, "The size of its force on body a.", &JointSample::force);
    rows.add(
        "length", Length,
        "The distance between its anchors. For a pulley, it is the sum of the rope's two legs.",
        &JointSample::coordinate);
    rows.add("angle", Angle, "How far a hinge has turned, counting whole turns.",
             &JointSample::coordinate);
    rows.add("travel", Length, "How far a slider has moved, or where a body is along its track.",
             &JointSample::coordinate);
    for (Quantity& row : rows.rowsToComplete()) {
        row.isKnownInStep = row.key != "force";
    }
    return rows;
}

class JointDescription final : public ThingDescription<Joint> {
public:
    ListKey listKey() const override {
        return {"joints", "Joint", "The joints that hold things together."};
    }

    const Table& table() const override {
        static const Table rows = makeJointTable(lengthAsPlaced, anchorAsPlaced);
        return rows;
    }

    const QuantityTable* quantities() const override {
        static const QuantityTable rows = makeJointQuantities();
        return &rows;
    }

    /// Each type has at most one of the three coordinates.
    bool has(const Joint& joint, const Quantity& quantity) const override {
        using enum JointCoordinate;
        const JointCoordinate own = coordinateOf(joint);
        const std::string& key = quantity.key;
        return key == "force" || (key == "length" && own == Length) ||
               (key == "angle" && own == Angle) || (key == "travel" && own == Travel);
    }

    void startFrom(std::vector<Joint>& things, const Scene& scene,
                   const Frame& frame) const override {
        const AsPlaced placed(scene);
        std::erase_if(things, [&](const Joint& joint) {
            const JointSample* now = findById(frame.joints, joint.id);
            return now != nullptr && now->isBroken;
        });
        for (Joint& joint : things) {
            placed.writeOut(joint);
            if (const JointSample* now = findById(frame.joints, joint.id)) {
                startReadingAt(joint, now->coordinate);
            }
        }
    }

    void carryWorldPoints(Joint& joint, const Pose& change) const override {
        carryWorldEnds(joint, change);
    }

    void followStretch(Joint& joint, const std::unordered_set<Id>& bodies,
                       const Vec3& by) const override {
        if (bodies.contains(joint.a)) {
            joint.anchorA.array() *= by.array();
        }
        if (bodies.contains(joint.b) && joint.anchorB) {
            joint.anchorB->array() *= by.array();
        }
    }
};

} // namespace

const ThingDescription<Joint>& describeThing(Tag<Joint> /*kind*/) {
    static const JointDescription description;
    return description;
}

} // namespace polhode
