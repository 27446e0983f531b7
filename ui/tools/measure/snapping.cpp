#include "ui/tools/measure/snapping.h"

#include "physics/geometry/mesh_data.h"
#include "physics/scene/frame/frame_queries.h"
#include "physics/scene/rigid_thing.h"
#include "physics/scene/things.h"
#include "ui/view/pick.h"

#include <QLineF>

#include <cmath>
#include <set>

namespace polhode::ui {

namespace {

constexpr double featureSnapPixels = 9;

/// Four degrees: more than a hand's error, and less than any slope that one would mean.
constexpr double alignedCosine = 0.9976;

/// So that a round body offers the ends of its axes, and no more.
constexpr int featureSegments = 4;

/// A model with more triangles than this has no corners worth naming, and is slow to search.
constexpr std::size_t mostCornerTriangles = 2000;

class NearestFeature {
public:
    NearestFeature(const Frame& frame, const Camera& camera, const QPointF& pixel)
        : frame_(frame), camera_(camera), pixel_(pixel) {}

    void offer(Id id, Vec3 point) {
        const BodySample* body = findById(frame_.bodies, id);
        if (frame_.scene->world.planar) {
            point.y() = body != nullptr ? body->pose.position.y() : 0;
        }
        const double miss = QLineF(camera_.toScreen(point), pixel_).length();
        if (miss < least_ && (body != nullptr || id == Id::World) &&
            camera_.depthOf(point) > camera_.nearDepth()) {
            least_ = miss;
            found =
                body != nullptr ? SpanEnd{id, point, body->pose.toLocal(point)} : worldEnd(point);
        }
    }

    std::optional<SpanEnd> found;

private:
    const Frame& frame_;
    const Camera& camera_;
    QPointF pixel_;
    double least_ = featureSnapPixels;
};

/// A corner is as often approached from outside as from within.
std::set<Id> bodiesAround(const Frame& frame, const Camera& camera, const QPointF& pixel) {
    constexpr int probes = 12;
    std::set<Id> ids;
    for (int i = 0; i <= probes; ++i) {
        const double angle = 2 * pi * i / probes;
        const QPointF offset =
            (i < probes ? featureSnapPixels : 0) * QPointF(std::cos(angle), std::sin(angle));
        if (const auto hit = pick(frame, camera.rayThrough(pixel + offset))) {
            ids.insert(hit->id);
        }
    }
    return ids;
}

void offerCorners(const Frame& frame, Id id, NearestFeature& nearest) {
    const Body* body = findById(frame.scene->bodies, id);
    const Mesh* model = body != nullptr ? std::get_if<Mesh>(&body->shape) : nullptr;
    const auto thing = findRigidThing(*frame.scene, id);
    if (!thing || isGround(*frame.scene, id) ||
        (model != nullptr &&
         (!model->data || model->data->triangles.size() > mostCornerTriangles))) {
        return;
    }
    const Pose& pose = findById(frame.bodies, id)->pose;
    for (const TriangleMesh::Vertex& vertex : thing->drawn.mesh(featureSegments).vertices) {
        nearest.offer(id, pose.toWorld(vertex.position));
    }
}

} // namespace

std::optional<SpanEnd> featureAt(const Frame& frame, const Camera& camera, const QPointF& pixel) {
    auto onBody = bodyEndAt(frame, camera, pixel);
    if (onBody && onBody->atCenter) {
        return onBody;
    }
    NearestFeature nearest(frame, camera, pixel);
    for (std::size_t i = 0; i < frame.joints.size(); ++i) {
        // The second end comes first, so that a pivot stays with the world and not with what
        // swings.
        nearest.offer(frame.scene->joints[i].b, frame.joints[i].anchorB);
        nearest.offer(frame.scene->joints[i].a, frame.joints[i].anchorA);
    }
    for (const Id id : bodiesAround(frame, camera, pixel)) {
        offerCorners(frame, id, nearest);
    }
    return nearest.found ? nearest.found : onBody;
}

SpanEnd heldBy(InstrumentType type, const Scene& scene, const SpanEnd& end) {
    const bool stands = type == InstrumentType::LightGate || type == InstrumentType::Grid;
    return stands && hasMotion(scene, end.id) ? worldEnd(end.point) : end;
}

Vec3 alignedDirection(const Frame& frame, const Vec3& direction, std::initializer_list<Id> bodies) {
    std::vector<Quat> frames{Quat::Identity()};
    for (const Id id : bodies) {
        if (const BodySample* body = findById(frame.bodies, id)) {
            frames.push_back(body->pose.orientation);
        }
    }
    Vec3 best = direction;
    double nearest = alignedCosine;
    for (const Quat& turn : frames) {
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3 way = turn * Vec3::Unit(axis);
            if (const double cosine = way.dot(direction.normalized()); std::abs(cosine) > nearest) {
                nearest = std::abs(cosine);
                best = std::copysign(direction.norm(), cosine) * way;
            }
        }
    }
    return best;
}

} // namespace polhode::ui
