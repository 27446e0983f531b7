#include "physics/geometry/bounds_tree.h"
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
                "position", "Position", "Where the part's origin is, in the body's frame.")
                .measures(Dimension::Length),
            field<&CompoundPart::pose, &Pose::orientation>(
                "orientation", "Rotation", "How the part is turned within the body."),
        },
        checkCompoundPart);
    return table;
}

/// Curved parts are cut this finely to measure their overlap, which is then right to about 0.1%.
constexpr int finestOverlapSegments = 128;
/// Many such parts are cut more coarsely, to stay under this many triangles, and so under seconds.
constexpr std::size_t mostOverlapTriangles = 400'000;
constexpr int coarsestOverlapSegments = 8;
/// Boxes that overlap by less than this share of their size only touch.
constexpr double touchingShare = 1e-9;

/// The parts whose bounds reach into those of another.
std::vector<const CompoundPart*> partsThatMayOverlap(const Compound& compound) {
    std::vector<Bounds> boxes;
    for (const CompoundPart& part : compound.parts) {
        const Bounds box = boundsOf(part.shape, part.pose);
        const bool fills = !box.isEmpty() && !isMassless(part.shape);
        boxes.push_back(fills ? widened(box, -touchingShare * box.sizes().maxCoeff())
                              : Bounds(part.pose.position));
    }
    BoundsTree tree;
    tree.build(boxes);
    std::vector<const CompoundPart*> parts;
    for (int i = 0; i < std::ssize(boxes); ++i) {
        bool overlaps = false;
        tree.forEachOverlap(boxes[i], [&](int other) {
            overlaps = overlaps || (other != i && boxes[i].intersects(boxes[other]));
        });
        if (overlaps && !isMassless(compound.parts[i].shape)) {
            parts.push_back(&compound.parts[i]);
        }
    }
    return parts;
}

/// What the sum of these parts counts more than once.
MassProperties overlapOf(std::span<const CompoundPart* const> parts) {
    int segments = finestOverlapSegments;
    const auto isTooFine = [&] {
        std::size_t triangles = 0;
        return std::ranges::any_of(parts, [&](const CompoundPart* part) {
            triangles +=
                isCurved(part->shape) ? boundaryOf(part->shape, segments).triangles.size() : 0;
            return triangles > mostOverlapTriangles;
        });
    };
    while (segments > coarsestOverlapSegments && isTooFine()) {
        segments /= 2;
    }
    ClosedSurface all;
    MassProperties apart;
    double trueVolume = 0;
    for (const CompoundPart* part : parts) {
        const ClosedSurface surface = boundaryOf(part->shape, segments);
        all.append(surface, part->pose);
        apart = apart + filledSpaceOf(surface).placed(part->pose);
        trueVolume += unitMassProperties(part->shape).mass;
    }
    const MassProperties together = filledSpaceOf(all);
    if (apart.mass - together.mass <= touchingShare * apart.mass) {
        return {};
    }
    // Flat facets lie inside a curved part, and so miss a share of the overlap too.
    return (apart + together.scaled(-1)).scaled(trueVolume / apart.mass);
}

/// Numbers that tell one placed part from another.
void addFingerprint(const CompoundPart& part, std::vector<Vec3>& print) {
    const MassProperties mass = unitMassProperties(part.shape).placed(part.pose);
    const Mat3 axes = part.pose.orientation.toRotationMatrix();
    const Bounds box = boundsOf(part.shape, {Vec3::Zero(), turnBy({0.3, 0.5, 0.7})});
    print.insert(print.end(),
                 {Vec3(mass.mass, static_cast<double>(part.shape.index()), 0), mass.center,
                  mass.inertia.col(0), mass.inertia.col(1), mass.inertia.col(2), axes.col(0),
                  axes.col(1), box.min(), box.max()});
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
        const std::vector<const CompoundPart*> parts = partsThatMayOverlap(compound);
        if (parts.empty()) {
            return sum;
        }
        std::vector<Vec3> print;
        for (const CompoundPart* part : parts) {
            addFingerprint(*part, print);
        }
        static Memo<MassProperties> overlaps;
        const auto overlap =
            overlaps.get(std::span<const Vec3>(print), [&] { return overlapOf(parts); });
        return overlap->mass > 0 ? sum + overlap->scaled(-1) : sum;
    }

    ClosedSurface boundary(const Compound& compound, int segments) const override {
        ClosedSurface surface;
        for (const CompoundPart& part : compound.parts) {
            surface.append(boundaryOf(part.shape, segments), part.pose);
        }
        return surface;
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
