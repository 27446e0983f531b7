#pragma once

#include "physics/geometry/filled_space.h"
#include "physics/geometry/ray_primitives.h"
#include "physics/property/row.h"
#include "physics/shapes/shapes.h"

namespace polhode {

/// All that the physics knows of the shape `S`. Points, rays and directions are in the shape's own
/// frame, and each function does for `S` what its namesake in shapes.h does for any shape.
template <class S>
class ShapeDescription {
public:
    /// Its "type" in a scene file.
    virtual std::string_view word() const = 0;
    virtual Rows<S> rows() const = 0;
    /// Rules that the rows' ranges cannot state. Throws `InputError`, placed at a key.
    virtual void check(const S& /*shape*/) const {}

    virtual MassProperties unitMass(const S& shape) const = 0;
    virtual ClosedSurface boundary(const S& shape, int segments) const {
        return closedSurfaceOf(mesh(shape, segments));
    }
    virtual bool isMassless() const { return false; }
    virtual bool canBePart() const { return true; }

    virtual double reach(const S& shape, const Vec3& direction) const = 0;
    virtual std::optional<RayHit> enter(const S& shape, const Ray& ray) const = 0;
    virtual TriangleMesh mesh(const S& shape, int segments) const = 0;
    virtual bool isCurved() const { return true; }
    virtual void addColliders(const S& shape, ColliderList& list) const = 0;

    virtual void addHullPoints(const S& shape, const Pose& pose, std::vector<Vec3>& points) const {
        constexpr int segments = 32; // a circle's area is then within 1%
        for (const TriangleMesh::Vertex& vertex : mesh(shape, segments).vertices) {
            points.push_back(pose.toWorld(vertex.position));
        }
    }

    virtual Silhouette silhouette(const S& shape) const = 0;
    virtual double dragCoefficient() const { return 1; }

    virtual Stretch stretchability() const = 0;
    virtual void stretch(S& shape, const Vec3& by) const = 0;

protected:
    ~ShapeDescription() = default;
};

/// A solid of revolution about z. Its exact outline gives its mass, reach, rays and mesh.
template <class S>
class RevolvedDescription : public ShapeDescription<S> {
public:
    virtual Profile profile(const S& shape) const = 0;

    MassProperties unitMass(const S& shape) const override {
        return unitMassProperties(profile(shape));
    }
    double reach(const S& shape, const Vec3& direction) const override {
        return reachAlong(profile(shape), direction);
    }
    std::optional<RayHit> enter(const S& shape, const Ray& ray) const override {
        return enterProfile(ray, profile(shape));
    }
    TriangleMesh mesh(const S& shape, int segments) const override {
        return tessellate(profile(shape), segments);
    }
    Stretch stretchability() const override { return Stretch::RadiusAndHeight; }
};

/// Each shape's file defines its overload of `describeShape`. Declaring it here, once for each `S`,
/// leaves the variant `Shape` as the only list of shapes.
template <class S>
const ShapeDescription<S>& shapeDescription() {
    const ShapeDescription<S>& describeShape(Tag<S>);
    return describeShape(Tag<S>());
}

/// The row of a length that a file must give.
template <auto Member>
Row<OwnerOf<Member>> sizeRow(std::string_view key, std::string_view label,
                             std::string_view sentence, Range range = positive) {
    return field<Member>(key, label, sentence).measures(Dimension::Length, range).required();
}

/// Stretches points that are (x, z) or (r, z).
inline void stretchOutline(std::vector<Vec2>& points, const Vec3& by) {
    for (Vec2& point : points) {
        point.array() *= Vec2(by.x(), by.z()).array();
    }
}

} // namespace polhode
