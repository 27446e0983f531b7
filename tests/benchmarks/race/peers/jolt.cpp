// Jolt adapter. Knobs: --iterations N, --slop (share of the thinnest body), --ccd 0|1, --gyroscopic
// 0|1, --cells N (bowl mesh).
#include "adapter.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Jolt.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>
#include <Jolt/RegisterTypes.h>

const double stock_step = 1.0 / 60;

namespace {
JPH::Vec3 to(const Vector& v) {
    return JPH::Vec3(v.x(), v.y(), v.z());
}
JPH::Quat to(const Turn& q) {
    return JPH::Quat(q.x(), q.y(), q.z(), q.w()).Normalized();
}
Vector from(JPH::Vec3Arg v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

// Jolt's round shapes lie along y, so those bodies are turned a quarter.
Turn frame(const Body& body) {
    return Turn(Eigen::AngleAxisd(
        body.kind == Kind::cylinder || body.kind == Kind::capsule ? M_PI / 2 : 0, Vector::UnitX()));
}

enum Layer : JPH::ObjectLayer { still, moving, ghost };
struct Layers final : JPH::BroadPhaseLayerInterface,
                      JPH::ObjectVsBroadPhaseLayerFilter,
                      JPH::ObjectLayerPairFilter {
    JPH::uint GetNumBroadPhaseLayers() const override { return 3; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(layer);
    }
    bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override {
        return a != ghost && b != ghost && (a == moving || b == moving);
    }
    bool ShouldCollide(JPH::ObjectLayer a, JPH::BroadPhaseLayer b) const override {
        return ShouldCollide(a, JPH::ObjectLayer(b.GetValue()));
    }
};

class Jolt final : public Engine {
    const Scene& scene;
    const Options options;
    const bool stock = options.tuning == Tuning::stock, exact = options.tuning == Tuning::exact,
               smooth = options.smooth();
    Layers layers;
    JPH::TempAllocatorImplWithMallocFallback scratch{1u
                                                     << 30}; // only the pages it uses are resident
    std::unique_ptr<JPH::JobSystem> jobs;
    JPH::PhysicsSystem system;
    std::vector<JPH::Body*> bodies, cloths;
    std::map<std::tuple<Kind, double, double, double>, JPH::Ref<JPH::Shape>> shapes;

    JPH::Ref<JPH::Shape> make_shape(const Body& body) const {
        const JPH::Vec3 half = to(body.half);
        const float rounding = exact ? 0 : std::min(JPH::cDefaultConvexRadius, half.ReduceMin());
        switch (body.kind == Kind::bowl && smooth ? Kind::plane : body.kind) {
        case Kind::plane:
            return new JPH::PlaneShape(JPH::Plane(JPH::Vec3::sAxisZ(), 0), nullptr,
                                       32 * scene.scale);
        case Kind::sphere:
            return new JPH::SphereShape(half.GetX());
        case Kind::box:
            return new JPH::BoxShape(half, rounding);
        case Kind::cylinder:
            return new JPH::CylinderShape(half.GetZ(), half.GetX(), rounding);
        case Kind::capsule:
            return new JPH::CapsuleShape(half.GetZ(), half.GetX());
        case Kind::ellipsoid:
            throw CannotExpress("Jolt has no ellipsoid");
        case Kind::bowl:
            break;
        }
        const int cells = options.number("cells", 128);
        JPH::VertexList points;
        JPH::IndexedTriangleList triangles;
        for (int row = 0; row <= cells; ++row) {
            for (int column = 0; column <= cells; ++column) {
                const JPH::uint32 i = points.size();
                to(body.bowl_point(column, row, cells)).StoreFloat3(&points.emplace_back());
                if (row && column) {
                    triangles.emplace_back(i, i - 1, i - cells - 2, 0),
                        triangles.emplace_back(i, i - cells - 2, i - cells - 1, 0);
                }
            }
        }
        const auto mesh = JPH::MeshShapeSettings(points, triangles).Create();
        if (mesh.HasError()) {
            throw std::runtime_error(mesh.GetError().c_str());
        }
        return mesh.Get();
    }

    void add(const Body& body) {
        if (body.patch_radius) {
            throw CannotExpress("Jolt 5.5 has no spin friction at a point contact");
        }
        const Turn back = frame(body).conjugate();
        JPH::Ref<JPH::Shape>& shared =
            shapes[{body.kind, body.half.x(), body.half.y(), body.half.z()}];
        if (!shared) {
            shared = make_shape(body);
        }
        const JPH::Ref<JPH::Shape> shape =
            body.offset.isZero(0)
                ? shared.GetPtr()
                : new JPH::OffsetCenterOfMassShape(shared, to(back * body.offset));
        const JPH::EMotionType motions[] = {JPH::EMotionType::Static, JPH::EMotionType::Kinematic,
                                            JPH::EMotionType::Dynamic};
        JPH::BodyCreationSettings made(shape, to(body.origin(body.start)),
                                       to(body.start.turn * frame(body)), motions[int(body.motion)],
                                       !body.collides                 ? ghost
                                       : body.motion == Motion::fixed ? still
                                                                      : moving);
        made.mFriction = body.friction, made.mRestitution = body.restitution;
        made.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        made.mMassPropertiesOverride.mMass = body.mass;
        if (!stock) {
            made.mLinearDamping = made.mAngularDamping = 0;
            made.mMaxLinearVelocity = made.mMaxAngularVelocity = 1e9;
            made.mAllowSleeping = false;
            made.mApplyGyroscopicForce = options.number("gyroscopic", 1) &&
                                         body.moments.maxCoeff() > body.moments.minCoeff();
        }
        made.mEnhancedInternalEdgeRemoval = exact;
        if (options.number("ccd", exact)) {
            made.mMotionQuality = JPH::EMotionQuality::LinearCast;
        }
        JPH::Body* added = bodies.emplace_back(system.GetBodyInterface().CreateBody(made));
        if (body.motion == Motion::dynamic) { // set directly: Jolt would replace an inertia under
                                              // 1e-6 by a unit sphere's
            added->GetMotionProperties()->SetInverseInertia(to(body.moments.cwiseInverse()),
                                                            to(back * body.principal));
        }
        if (body.motion != Motion::fixed) {
            added->SetLinearVelocityClamped(to(body.start.velocity)),
                added->SetAngularVelocityClamped(to(body.start.omega));
        }
        system.GetBodyInterface().AddBody(added->GetID(), JPH::EActivation::Activate);
    }

    void add(const Joint& joint) {
        auto join = [&](auto settings) {
            settings.mPoint1 = to(scene.start_point(joint.b, joint.anchor_b)),
            settings.mPoint2 = to(scene.start_point(joint.a, joint.anchor_a));
            system.AddConstraint(settings.Create(
                joint.b < 0 ? JPH::Body::sFixedToWorld : *bodies[joint.b], *bodies[joint.a]));
        };
        if (joint.type == "ball") {
            join(JPH::PointConstraintSettings());
        }
        if (joint.type == "rod") {
            join(JPH::DistanceConstraintSettings());
        }
        if (joint.type == "hinge") {
            JPH::HingeConstraintSettings hinge;
            hinge.mHingeAxis1 = hinge.mHingeAxis2 =
                to(scene.bodies[joint.a].start.turn * joint.axis.normalized());
            hinge.mNormalAxis1 = hinge.mNormalAxis2 =
                hinge.mHingeAxis1.GetNormalizedPerpendicular();
            join(hinge);
        }
    }

    void add(const Cloth& cloth) {
        const JPH::Ref<JPH::SoftBodySharedSettings> sheet = new JPH::SoftBodySharedSettings;
        for (int i = 0; i < int(cloth.nodes.size()); ++i) {
            auto& vertex = sheet->mVertices.emplace_back();
            to(cloth.nodes[i]).StoreFloat3(&vertex.mPosition);
            vertex.mInvMass = i < cloth.pinned ? 0 : 1 / cloth.masses[i];
        }
        for (const Cloth::Edge& edge : cloth.edges) {
            sheet->mEdgeConstraints.emplace_back(edge.a, edge.b, 1 / edge.stiffness);
        }
        sheet->CalculateEdgeLengths();
        sheet->Optimize();
        JPH::SoftBodyCreationSettings made(sheet, JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
                                           ghost);
        made.mLinearDamping = cloth.damping;
        made.mUpdatePosition = made.mAllowSleeping = false;
        system.GetBodyInterface().AddBody(
            cloths.emplace_back(system.GetBodyInterface().CreateSoftBody(made))->GetID(),
            JPH::EActivation::Activate);
    }

public:
    Jolt(const Scene& scene, const Options& options) : scene(scene), options(options) {
        const int threads = options.number("threads", 1),
                  count = scene.bodies.size() + scene.cloths.size();
        if (threads > 1) {
            jobs = std::make_unique<JPH::JobSystemThreadPool>(
                JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, threads - 1);
        } else {
            jobs = std::make_unique<JPH::JobSystemSingleThreaded>(JPH::cMaxPhysicsJobs);
        }
        system.Init(count + 1, 0, 16 * count + 1024, 10 * count + 1024, layers, layers, layers);
        system.SetGravity(to(scene.gravity));
        JPH::PhysicsSettings settings;
        settings.mNumVelocitySteps =
            options.number("iterations", exact ? 30 : settings.mNumVelocitySteps);
        if (exact) {
            settings.mPenetrationSlop = options.number("slop", 1e-5) * scene.smallest();
            settings.mSpeculativeContactDistance = 0.05 * scene.smallest();
            settings.mManifoldTolerance = 0.002 * scene.smallest();
            settings.mContactPointPreserveLambdaMaxDistSq = JPH::Square(0.5 * scene.smallest());
            settings.mLinearCastMaxPenetration = 0.002;
            settings.mMinVelocityForRestitution = 0.01 * scene.scale;
            settings.mUseBodyPairContactCache = false;
        }
        system.SetPhysicsSettings(settings);
        for (const Body& body : scene.bodies) {
            add(body);
        }
        for (const Joint& joint : scene.joints) {
            add(joint);
        }
        for (const Cloth& cloth : scene.cloths) {
            add(cloth);
        }
        system.OptimizeBroadPhase();
    }

    void step() override {
        if (smooth && scene.bodies[0].kind == Kind::bowl) {
            const State rider = state(bodies.size() - 1);
            const auto [point, turn] =
                scene.bodies[0].tangent(scene.bodies.back(), scene.bodies.back().origin(rider),
                                        rider.turn * Vector::UnitZ());
            system.GetBodyInterface().SetPositionAndRotation(
                bodies[0]->GetID(), to(point), to(turn), JPH::EActivation::DontActivate);
        }
        if (system.Update(options.step, 1, &scratch, jobs.get()) !=
            JPH::EPhysicsUpdateError::None) {
            throw std::runtime_error("Jolt's contact buffers are full");
        }
    }
    State state(int i) override {
        const JPH::Body& body = *bodies[i];
        const JPH::Quat q = body.GetRotation();
        return {from(body.GetCenterOfMassPosition()),
                Turn(q.GetW(), q.GetX(), q.GetY(), q.GetZ()) * frame(scene.bodies[i]).conjugate(),
                from(body.GetLinearVelocity()), from(body.GetAngularVelocity())};
    }
    void push(int i, const Vector& force, const Vector& torque) override {
        bodies[i]->AddForce(to(force)), bodies[i]->AddTorque(to(torque));
    }
    void set_friction(int i, double friction) override { bodies[i]->SetFriction(friction); }
    Vector node(int cloth, int i) override {
        return from(
            cloths[cloth]->GetCenterOfMassTransform() *
            static_cast<JPH::SoftBodyMotionProperties*>(cloths[cloth]->GetMotionProperties())
                ->GetVertex(i)
                .mPosition);
    }
};
} // namespace

std::unique_ptr<Engine> make_engine(const Scene& scene, const Options& options) {
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
    return std::make_unique<Jolt>(scene, options);
}
