#include "physics/core/error.h"
#include "physics/dynamics/islands/body_sets.h"
#include "physics/dynamics/model/energy.h"
#include "physics/dynamics/step/compile.h"
#include "physics/dynamics/step/edits.h"
#include "physics/dynamics/step/step.h"
#include "physics/scene/formula/formulas.h"
#include "physics/scene/things.h"
#include "tests/support/crowds.h"
#include "tests/support/deformables.h"
#include "tests/support/test.h"
#include "tests/support/ticks.h"

namespace polhode::test {

/// A law that no integrator has heard of: a pull towards a point that is set by the scene.
class Tether final : public ForceLaw {
public:
    Tether(int body, Vec3 post, double stiffness)
        : ForceLaw(Account::Potential, ForceKind::Applied), body_(body), post_(std::move(post)),
          stiffness_(stiffness) {}

    std::span<const int> bodies() const override { return {&body_, 1}; }
    Load loadOn(const Subject& body) const override {
        return {{stiffness_ * (post_ - body.now.place.position)}};
    }
    double potential(const Subject& body) const override {
        return stiffness_ * (post_ - body.now.place.position).squaredNorm() / 2;
    }
    double fastestRate(const Subject& body) const override {
        return std::sqrt(stiffness_ / body.model.mass);
    }

private:
    int body_;
    Vec3 post_;
    double stiffness_;
};

/// Every law under every integrator, against RATTLE at fine accuracy.
class ForceLawsTest : public QObject {
    Q_OBJECT

    /// The law acts on its last body.
    static Scene hostOf(Integrator integrator) {
        Scene scene;
        if (integrator == Integrator::JointTree) {
            return chain(9);
        }
        if (integrator == Integrator::LoneTop) {
            addScenery(scene, Plane{}, {0, 0, -0.003}, {.friction = 0.3, .restitution = 0});
            Body& top =
                addBody(scene, Sphere{0.003}, Vec3::Zero(), {.friction = 0.3, .restitution = 0});
            top.pose.orientation = turnAbout(Vec3::UnitX(), 0.1);
            top.rigidbody = {.mass = 0.04,
                             .centerOfMass = Vec3(0, 0, 0.015),
                             .inertia = Vec3(6e-6, 6e-6, 1e-5).asDiagonal(),
                             .velocity = {0.4, 0, 0},
                             .angularVelocity = top.pose.orientation * Vec3(0, 0, 700)};
            return scene;
        }
        addBody(scene, Box{{0.2, 0.1, 0.05}}, Vec3::Zero()).rigidbody = {
            .velocity = {1, 0, 2}, .angularVelocity = {1, 2, 3}};
        scene.world.accuracy =
            integrator == Integrator::Approximate ? Accuracy::Fast : Accuracy::Standard;
        return scene;
    }

    static void addToScene(const QByteArray& law, Scene& scene) {
        Body& body = scene.bodies.back();
        const double mass = massProperties(body).mass;
        if (law == "gravity") {
            scene.world.gravity += Vec3(1, 0.5, 0);
        } else if (law == "air") {
            scene.world.airDensity = 30;
            scene.world.wind = {0, 3, 0};
        } else if (law == "damping") {
            body.rigidbody->linearDamping = 2 * mass;
            body.rigidbody->angularDamping = 1e-5 * mass;
        } else if (law == "force") {
            scene.forces.push_back({.id = nextId(scene),
                                    .name = "push",
                                    .body = body.id,
                                    .force = {0, mass, 0},
                                    .from = 0.0203,
                                    .until = 0.1507});
        } else if (law == "spring") {
            Joint& spring = addJoint(scene, Spring{}, body.id);
            spring.anchorB = body.pose.position + Vec3(0, 1, 0);
            spring.length = 0.9;
            spring.type = Spring{10 * mass, mass};
        } else if (law == "formula") {
            scene.forces.push_back({nextId(scene), "push", body.id});
            body.name = "last";
            setFormula(
                scene,
                {scene.forces.back().id, "force", 1,
                 "=last.rigidbody.mass*(4*sin(9*t) - 3*last.velocity.y + if(t > 0.0703, 1, 0))"});
            settleFormulas(scene);
        } else if (law == "charge") {
            body.rigidbody->charge = mass;
            scene.world.electricField = {0, 1, 0};
            scene.world.magneticField = {0, 0, 2};
        } else if (law == "attraction") {
            const Vec3 place = body.pose.position + Vec3(0, 2, 0);
            scene.world.gravitation = 4e-6;
            Body sun{nextId(scene), "sun", Sphere{0.1}, {place}, false};
            sun.rigidbody = Rigidbody{.motion = Motion::Static, .mass = 1e6};
            scene.bodies.insert(scene.bodies.end() - 1, sun);
        } else if (law == "fluid") {
            scene.fluids.push_back(
                {nextId(scene), "gas", {0, 0, 50}, Vec3::Constant(100), 60, 0.5});
        } else if (law == "pressure") {
            addSheet(scene, 3, 100);
        }
    }

    static Ticks run(const QByteArray& law, Scene scene, Model (*compiler)(Scene)) {
        addToScene(law, scene);
        Model model = compiler(std::move(scene));
        model.softBodies.clear(); // so that the pressure stays as it is given
        const int last = static_cast<int>(model.bodies.size()) - 1;
        const Vec3 push(0, model.bodies[last].mass, 0);
        if (law == "unknown") {
            model.laws.add<Tether>(last, model.scene->bodies[last].pose.position + Vec3(0, 0.1, 0),
                                   10 * push.y());
        }
        State state = startingState(model);
        if (law == "hand") {
            state.bodies[last].hand = std::make_shared<const Hand>(Hand{.force = push});
        } else if (law == "pressure") {
            state.bodies[last].softContactLoad =
                std::make_shared<const SoftContactLoad>(SoftContactLoad{{push}, {push}});
        }
        return {model, state, 240};
    }

private Q_SLOTS:
    void actsAlikeUnderEveryIntegrator_data() {
        QTest::addColumn<QByteArray>("law");
        QTest::addColumn<int>("number");
        for (const char* law : {"gravity", "air", "damping", "force", "spring", "hand", "pressure",
                                "formula", "charge", "attraction", "fluid", "unknown"}) {
            for (const Integrator integrator : {Integrator::Rattle, Integrator::LoneTop,
                                                Integrator::JointTree, Integrator::Approximate}) {
                QTest::addRow("%s %d", law, static_cast<int>(integrator))
                    << QByteArray(law) << static_cast<int>(integrator);
            }
        }
    }

    void actsAlikeUnderEveryIntegrator() {
        QFETCH(const QByteArray, law);
        QFETCH(const int, number);
        const auto integrator = static_cast<Integrator>(number);
        const Scene host = hostOf(integrator);
        const Ticks taken = run(law, host, compiled);
        const Ticks wanted = run(law, host, byRattle);
        const Ticks without = run("", host, byRattle);

        QCOMPARE(taken.last().activity.integrator, integrator);
        QCOMPARE(wanted.last().activity.integrator, Integrator::Rattle);
        const double effect = (wanted.last().center - without.last().center).norm();
        QVERIFY(effect > 1e-4);
        VERIFY_NEAR((taken.last().center - wanted.last().center).norm(), 0, 0.01 * effect);
        const double scale = kineticEnergy(
            compile(std::make_shared<const Scene>(host)).bodies.back(), wanted.last().velocity);
        for (std::size_t i = 0; i < Ledger::size; ++i) {
            const double entry = wanted.state.ledger.entries()[i];
            VERIFY_NEAR(taken.state.ledger.entries()[i], entry,
                        0.01 * std::abs(entry) + 1e-5 * scale);
        }
        VERIFY_NEAR(taken.residual, 0, 1e-4 * scale);
    }

    void readingsFollowASpringThatNeedsMicrosecondSteps() {
        Scene scene;
        Body& bob = addBody(scene, Sphere{0.01}, {0.1001, 0, 0});
        bob.rigidbody->mass = 1e-3;
        Joint& spring = addJoint(scene, Spring{4e4}, bob.id);
        spring.anchorB = Vec3::Zero();
        spring.length = 0.1;
        const Ticks ticks(compiled(scene), 3);
        VERIFY_NEAR(ticks.last().acceleration.x(), -4e7 * (ticks.last().center.x() - 0.1), 10);
    }

    void stepsFollowTheSwingThatAnOffCentreForceGives() {
        Scene scene{.world = {.gravity = Vec3::Zero()}};
        Body& body = addBody(scene, Sphere{0.1}, Vec3::Zero());
        body.rigidbody = {.mass = 1e3, .inertia = 1e-3 * Mat3::Identity()};
        scene.forces.push_back({.id = nextId(scene),
                                .body = body.id,
                                .force = {0, 0, 1e4},
                                .point = Vec3(1e-5, 0, 0.1)});
        // It swings at 1000 rad/s, with an amplitude of 1e-4 rad.
        VERIFY_NEAR(Ticks(compiled(scene), 20).last().velocity.angular.y(), -0.1 * std::sin(20),
                    1e-3);
    }

    void aRunStopsWhereAttractingCentresMeet() {
        for (const double distance : {0.0, 0.05}) {
            Scene scene{.world = {.gravity = Vec3::Zero()}};
            scene.world.gravitation = 1e-3;
            for (const Vec3& place : {Vec3(0, 9, 0), Vec3(0, 0, 0), Vec3(distance, 0, 0)}) {
                Body& body = addBody(scene, Sphere{0.1}, place);
                body.rigidbody->mass = place.y() > 0 ? 1e-3 : 1;
                body.collides = false;
            }
            const std::string names = scene.bodies[1].name + " and " + scene.bodies[2].name;
            try {
                const Ticks ticks(compiled(scene), 1000);
                QFAIL("it ran on");
            } catch (const DivergenceError& error) {
                QVERIFY2(std::string_view(error.what()).starts_with(names), error.what());
            }
        }
    }

    void anArcadeTopKeepsItsDriveInTheApproximateStep() {
        const auto pathOf = [](bool approximate) {
            Scene scene{.world = {.accuracy = Accuracy::Fast}};
            addScenery(scene, Plane{}).pose.orientation = turnAbout(Vec3::UnitY(), 0.1);
            Top& top = addTop(scene, 500, 0);
            top.arcade.emplace();
            top.position.z() = 2e-5;
            const Model model = compile(std::make_shared<const Scene>(scene));
            State state = startingState(model);
            setApproximate(model, state, std::array{1}, approximate);
            Workspace workspace;
            for (int tick = 0; tick < 240; ++tick) {
                step(model, state, workspace);
            }
            return state.bodies[1].center;
        };
        const Vec3 exact = pathOf(false);
        QVERIFY(std::abs(exact.y()) > 1e-3);
        VERIFY_NEAR(pathOf(true).y(), exact.y(), 0.1 * std::abs(exact.y()));
    }
};

POLHODE_TEST(ForceLawsTest);

} // namespace polhode::test

#include "force_laws_test.moc"
