#include "physics/geometry/hull.h"
#include "physics/geometry/memo.h"
#include "physics/shapes/shape_description.h"

namespace polhode {

namespace {

void checkCompoundPart(const CompoundPart& part) {
    requireOf(canBePartOfCompound(part.shape), "shape",
              "a plane or a bowl cannot be a part; make it a body of its own");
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

class CompoundDescription final : public ShapeDescription<Compound> {
public:
    std::string_view word() const override { return "compound"; }

    Rows<Compound> rows() const override {
        return {nested<&Compound::parts>("parts", "Part", compoundPartTable,
                                         "Shapes fixed together, all of one density.")
                    .atMost(mostCompoundParts)
                    .required()};
    }

    void check(const Compound& compound) const override {
        requireOf(!compound.parts.empty(), "parts", "cannot be empty");
    }

    MassProperties unitMass(const Compound& compound) const override {
        MassProperties sum;
        for (const CompoundPart& part : compound.parts) {
            sum = sum + unitMassProperties(part.shape).placed(part.pose);
        }
        return sum;
    }

    double reach(const Compound& compound, const Vec3& direction) const override {
        return farthestOf(compound.parts, [&](const CompoundPart& part) {
            return part.pose.position.dot(direction) +
                   reachAlong(part.shape, part.pose.orientation.conjugate() * direction);
        });
    }

    std::optional<RayHit> enter(const Compound& compound, const Ray& ray) const override {
        std::optional<RayHit> nearest;
        for (const CompoundPart& part : compound.parts) {
            keepNearer(nearest, castRay(ray, part.shape, part.pose));
        }
        return nearest;
    }

    TriangleMesh mesh(const Compound& compound, int segments) const override {
        TriangleMesh surface;
        for (const CompoundPart& part : compound.parts) {
            surface.append(tessellate(part.shape, segments), part.pose);
        }
        return surface;
    }

    void addColliders(const Compound& compound, ColliderList& list) const override {
        const Transform outer = list.placement;
        for (const CompoundPart& part : compound.parts) {
            list.placement = outer * Transform::of(part.pose);
            polhode::addColliders(part.shape, list);
        }
        list.placement = outer;
    }

    void addHullPoints(const Compound& compound, const Pose& pose,
                       std::vector<Vec3>& points) const override {
        for (const CompoundPart& part : compound.parts) {
            polhode::addHullPoints(part.shape, pose * part.pose, points);
        }
    }

    Silhouette silhouette(const Compound& compound) const override {
        Silhouette outline;
        for (const CompoundPart& part : compound.parts) {
            outline.parts.push_back({part.pose.orientation.conjugate().toRotationMatrix(),
                                     std::make_shared<Silhouette>(silhouetteOf(part.shape))});
        }
        std::vector<Vec3> points;
        addHullPoints(compound, {}, points);
        if (!points.empty()) {
            static Memo<Silhouette> envelopes;
            outline.envelope = envelopes.get(std::span<const Vec3>(points), [&] {
                return polytopeSilhouette(modelHull(points, points.size()));
            });
            outline.reach = outline.envelope->reach;
        }
        return outline;
    }

    Stretch stretchability() const override { return Stretch::Evenly; }

    void stretch(Compound& compound, const Vec3& by) const override {
        for (CompoundPart& part : compound.parts) {
            stretchShape(part.shape, by);
            part.pose.position *= by.x();
        }
    }
};

} // namespace

const ShapeDescription<Compound>& describeShape(Tag<Compound> /*type*/) {
    static const CompoundDescription description;
    return description;
}

} // namespace polhode
