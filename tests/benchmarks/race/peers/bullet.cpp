// Bullet adapter (btRigidBody), built in single and double precision. Knobs: --iterations N,
// --solver impulse|dantzig, --ccd 0|1,
// --gyroscopic implicit|explicit|off, --directions 1|2 (friction), --margin and --breaking (shares
// of body size), --erp E,
// --cells N and --edges 0|1 (bowl mesh, and its internal edge correction).
#include "adapter.h"

#include <BulletCollision/CollisionDispatch/btInternalEdgeUtility.h>
#include <BulletDynamics/MLCPSolvers/btDantzigSolver.h>
#include <BulletDynamics/MLCPSolvers/btMLCPSolver.h>
#include <BulletSoftBody/btDeformableBodySolver.h>
#include <BulletSoftBody/btDeformableMultiBodyConstraintSolver.h>
#include <BulletSoftBody/btDeformableMultiBodyDynamicsWorld.h>
#include <BulletSoftBody/btSoftBodyRigidBodyCollisionConfiguration.h>
#include <btBulletDynamicsCommon.h>

const double stock_step = 1.0 / 60;

namespace {
btVector3 to(const Vector& v) {
    return btVector3(v.x(), v.y(), v.z());
}
btQuaternion to(const Turn& q) {
    return btQuaternion(q.x(), q.y(), q.z(), q.w());
}
Vector from(const btVector3& v) {
    return {v.x(), v.y(), v.z()};
}

struct Ellipsoid final : btConvexInternalShape {
    btVector3 radii;
    explicit Ellipsoid(const btVector3& radii) : radii(radii) {
        m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE, m_collisionMargin = 0;
    }
    btVector3 localGetSupportingVertexWithoutMargin(const btVector3& n) const override {
        return radii * (radii * n).normalized();
    }
    void batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3* n, btVector3* out,
                                                           int count) const override {
        for (int i = 0; i < count; ++i) {
            out[i] = localGetSupportingVertexWithoutMargin(n[i]);
        }
    }
    void calculateLocalInertia(btScalar, btVector3&) const override {}
    const char* getName() const override { return "ellipsoid"; }
};

// Bullet has no distance joint: this is one row for its solver.
struct Rod final : btPoint2PointConstraint {
    btScalar length;
    Rod(btRigidBody& a, btRigidBody& b, const btVector3& in_a, const btVector3& in_b,
        btScalar length)
        : btPoint2PointConstraint(a, b, in_a, in_b), length(length) {}
    void getInfo1(btConstraintInfo1* info) override { info->m_numConstraintRows = info->nub = 1; }
    void getInfo2(btConstraintInfo2* info) override {
        const btTransform &a = m_rbA.getWorldTransform(), &b = m_rbB.getWorldTransform();
        const btVector3 span = a * getPivotInA() - b * getPivotInB(), n = span.normalized();
        const btVector3 turn_a = (a.getBasis() * getPivotInA()).cross(n),
                        turn_b = n.cross(b.getBasis() * getPivotInB());
        for (int i = 0; i < 3; ++i) {
            info->m_J1linearAxis[i] = n[i], info->m_J2linearAxis[i] = -n[i],
            info->m_J1angularAxis[i] = turn_a[i], info->m_J2angularAxis[i] = turn_b[i];
        }
        info->m_constraintError[0] = info->fps * info->erp * (length - span.length());
    }
};

// Bullet's objects live until the process ends.
class Bullet final : public Engine {
    const Scene& scene;
    const Options options;
    const bool stock = options.tuning == Tuning::stock, exact = options.tuning == Tuning::exact,
               smooth = options.smooth();
    btDiscreteDynamicsWorld* world;
    std::vector<btRigidBody*> bodies;
    std::vector<btSoftBody*> cloths;
    std::vector<int> driven;
    std::map<std::tuple<Kind, double, double, double>, btCollisionShape*> shapes;

    btCollisionShape* make_shape(const Body& body) const {
        auto with_margin = [&](btCollisionShape* shape) {
            if (exact) {
                shape->setMargin(options.number("margin", 0.01) * scene.smallest());
            }
            return shape;
        };
        switch (body.kind == Kind::bowl && smooth ? Kind::plane : body.kind) {
        case Kind::plane:
            return new btStaticPlaneShape({0, 0, 1}, 0);
        case Kind::sphere:
            return new btSphereShape(body.half.x());
        case Kind::box:
            return with_margin(new btBoxShape(to(body.half)));
        case Kind::cylinder:
            return with_margin(new btCylinderShapeZ(to(body.half)));
        case Kind::capsule:
            return new btCapsuleShapeZ(body.half.x(), 2 * body.half.z());
        case Kind::ellipsoid:
            return new Ellipsoid(to(body.half));
        case Kind::bowl:
            break;
        }
        const int cells = options.number("cells", 128);
        auto at = [&](int column, int row) { return to(body.bowl_point(column, row, cells)); };
        auto* triangles = new btTriangleMesh;
        for (int y = 0; y < cells; ++y) {
            for (int x = 0; x < cells; ++x) {
                triangles->addTriangle(at(x, y), at(x + 1, y), at(x + 1, y + 1)),
                    triangles->addTriangle(at(x, y), at(x + 1, y + 1), at(x, y + 1));
            }
        }
        auto* mesh = new btBvhTriangleMeshShape(triangles, true);
        if (options.number("edges", 0)) {
            btGenerateInternalEdgeInfo(mesh, new btTriangleInfoMap);
            gContactAddedCallback = [](btManifoldPoint& point, const btCollisionObjectWrapper* a,
                                       int, int, const btCollisionObjectWrapper* b, int part,
                                       int index) {
                return btAdjustInternalEdgeContacts(point, b, a, part, index), true;
            };
        }
        return mesh;
    }

    void add(const Body& body) {
        btCollisionShape*& shared =
            shapes[{body.kind, body.half.x(), body.half.y(), body.half.z()}];
        btCollisionShape* shape = shared ? shared : shared = make_shape(body);
        if (!body.offset.isZero(0) || !body.principal.vec().isZero(0)) {
            auto* moved = new btCompoundShape(false);
            moved->addChildShape(btTransform(to(body.principal), to(body.offset)).inverse(), shape);
            shape = moved;
        }
        const bool dynamic = body.motion == Motion::dynamic;
        btRigidBody::btRigidBodyConstructionInfo made(dynamic * body.mass, nullptr, shape,
                                                      to(dynamic * body.moments));
        made.m_startWorldTransform =
            btTransform(to(body.start.turn * body.principal), to(body.start.center));
        made.m_friction = std::sqrt(body.friction),
        made.m_restitution = std::sqrt(body.restitution); // Bullet multiplies the two sides
        made.m_spinningFriction = made.m_friction * body.patch_radius / 3; // 2/3 mu a for the pair
        made.m_rollingFriction = 1e-20 * body.patch_radius; // or spinning friction is skipped
        btRigidBody* added = bodies.emplace_back(new btRigidBody(made));
        added->setLinearVelocity(to(body.start.velocity)),
            added->setAngularVelocity(to(body.start.omega));
        if (body.kind == Kind::bowl) {
            added->setCollisionFlags(added->getCollisionFlags() |
                                     btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK);
        }
        if (body.motion == Motion::kinematic) {
            added->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT),
                driven.push_back(bodies.size() - 1);
        }
        if (!stock && body.motion != Motion::fixed) {
            added->setActivationState(DISABLE_DEACTIVATION);
        }
        const std::map<std::string, int> gyroscopic{
            {"implicit", BT_ENABLE_GYROSCOPIC_FORCE_IMPLICIT_BODY},
            {"explicit", BT_ENABLE_GYROSCOPIC_FORCE_EXPLICIT},
            {"off", 0}};
        added->setFlags(gyroscopic.at(options.text("gyroscopic", "implicit")));
        if (options.number("ccd", exact)) {
            added->setCcdMotionThreshold(body.half.minCoeff() / 2),
                added->setCcdSweptSphereRadius(0.99 * body.half.minCoeff());
        }
        body.collides ? world->addRigidBody(added) : world->addRigidBody(added, 0, 0);
    }

    void add(const Joint& joint) {
        btRigidBody &a = *bodies[joint.a],
                    &b = joint.b < 0 ? btTypedConstraint::getFixedBody() : *bodies[joint.b];
        const btTransform into_a = a.getWorldTransform().inverse(),
                          into_b = b.getWorldTransform().inverse();
        const btVector3 in_a = into_a * to(scene.start_point(joint.a, joint.anchor_a)),
                        in_b = into_b * to(scene.start_point(joint.b, joint.anchor_b));
        const btVector3 axis = to(scene.bodies[joint.a].start.turn * joint.axis);
        if (joint.type == "ball") {
            world->addConstraint(new btPoint2PointConstraint(a, b, in_a, in_b));
        }
        if (joint.type == "rod") {
            world->addConstraint(new Rod(a, b, in_a, in_b, joint.length));
        }
        if (joint.type == "hinge") {
            world->addConstraint(new btHingeConstraint(a, b, in_a, in_b, into_a.getBasis() * axis,
                                                       into_b.getBasis() * axis));
        }
    }

    void add(const Cloth& cloth, btDeformableMultiBodyDynamicsWorld& soft) {
        std::vector<btVector3> nodes;
        std::vector<btScalar> masses(cloth.masses.begin(), cloth.masses.end());
        for (const Vector& node : cloth.nodes) {
            nodes.push_back(to(node));
        }
        std::fill_n(masses.begin(), cloth.pinned, 0);
        btSoftBody* sheet = cloths.emplace_back(
            new btSoftBody(&soft.getWorldInfo(), nodes.size(), nodes.data(), masses.data()));
        const double weakest =
            cloth.edges.front().stiffness; // all links are alike, so inner edges get two
        for (const Cloth::Edge& edge : cloth.edges) {
            for (int i = 0; i < std::lround(edge.stiffness / weakest); ++i) {
                sheet->appendLink(edge.a, edge.b);
            }
        }
        sheet->m_cfg.collisions = 0;
        sheet->setActivationState(DISABLE_DEACTIVATION);
        soft.addSoftBody(sheet);
        soft.addForce(sheet, new btDeformableMassSpringForce(weakest, 0));
        soft.addForce(sheet, new btDeformableGravityForce(to(scene.gravity)));
    }

    btDiscreteDynamicsWorld* make_world() {
        auto* configuration = new btSoftBodyRigidBodyCollisionConfiguration;
        auto* dispatcher = new btCollisionDispatcher(configuration);
        if (scene.cloths.empty()) {
            const bool direct = options.text("solver", "impulse") == "dantzig";
            return new btDiscreteDynamicsWorld(dispatcher, new btDbvtBroadphase,
                                               direct ? new btMLCPSolver(new btDantzigSolver)
                                                      : new btSequentialImpulseConstraintSolver,
                                               configuration);
        }
        auto* sheets = new btDeformableBodySolver;
        auto* solver = new btDeformableMultiBodyConstraintSolver;
        solver->setDeformableSolver(sheets);
        auto* soft = new btDeformableMultiBodyDynamicsWorld(dispatcher, new btDbvtBroadphase,
                                                            solver, configuration, sheets);
        for (const Cloth& cloth : scene.cloths) {
            add(cloth, *soft);
        }
        return soft;
    }

public:
    Bullet(const Scene& scene, const Options& options) : scene(scene), options(options) {
        if (options.number("threads", 1) > 1) {
            throw CannotExpress("Debian builds Bullet without threads");
        }
        world = make_world();
        world->setGravity(to(scene.gravity));
        btContactSolverInfo& info = world->getSolverInfo();
        info.m_numIterations = options.number("iterations", exact ? 50 : info.m_numIterations);
        if (exact) {
            gContactBreakingThreshold = options.number("breaking", gContactBreakingThreshold);
            world->getDispatchInfo().m_allowedCcdPenetration = 0;
            info.m_restitutionVelocityThreshold = 0.01 * scene.scale;
            info.m_splitImpulsePenetrationThreshold = 0; // pushing bodies apart never adds speed
            info.m_warmstartingFactor = 1;
            info.m_maxGyroscopicForce = BT_LARGE_FLOAT;
            info.m_erp = info.m_erp2 = options.number("erp", 0.2);
            if (options.number("directions", 2) == 2) {
                info.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
            }
        }
        for (const Body& body : scene.bodies) {
            add(body);
        }
        for (const Joint& joint : scene.joints) {
            add(joint);
        }
    }

    void step() override {
        if (smooth && scene.bodies[0].kind == Kind::bowl) {
            const State rider = state(bodies.size() - 1);
            const auto [point, turn] =
                scene.bodies[0].tangent(scene.bodies.back(), scene.bodies.back().origin(rider),
                                        rider.turn * Vector::UnitZ());
            bodies[0]->setWorldTransform(btTransform(to(turn), to(point)));
        }
        for (int i : driven) { // Bullet derives a kinematic body's velocity from its moves
            btTransform next;
            btTransformUtil::integrateTransform(
                bodies[i]->getWorldTransform(), to(scene.bodies[i].start.velocity),
                to(scene.bodies[i].start.omega), options.step, next);
            bodies[i]->setWorldTransform(next);
        }
        for (int c = 0; c < int(cloths.size()); ++c) {
            for (int i = 0; i < cloths[c]->m_nodes.size(); ++i) {
                cloths[c]->m_nodes[i].m_v *= 1 - scene.cloths[c].damping * options.step;
            }
        }
        world->stepSimulation(options.step, 0);
    }
    State state(int i) override {
        const btQuaternion q = bodies[i]->getOrientation();
        return {from(bodies[i]->getCenterOfMassPosition()),
                Turn(q.w(), q.x(), q.y(), q.z()) * scene.bodies[i].principal.conjugate(),
                from(bodies[i]->getLinearVelocity()), from(bodies[i]->getAngularVelocity())};
    }
    void push(int i, const Vector& force, const Vector& torque) override {
        bodies[i]->applyCentralForce(to(force)), bodies[i]->applyTorque(to(torque));
    }
    void set_friction(int i, double friction) override {
        bodies[i]->setFriction(std::sqrt(friction));
    }
    Vector node(int cloth, int i) override { return from(cloths[cloth]->m_nodes[i].m_x); }
};
} // namespace

std::unique_ptr<Engine> make_engine(const Scene& scene, const Options& options) {
    return std::make_unique<Bullet>(scene, options);
}
