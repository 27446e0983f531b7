#include "physics/core/parallel.h"
#include "physics/dynamics/approximate/neighbour_list.h"
#include "physics/dynamics/step/compile.h"
#include "physics/dynamics/step/edits.h"
#include "physics/run/simulation/simulation.h"
#include "physics/scene/things.h"
#include "tests/support/crowds.h"
#include "tests/support/test.h"

namespace polhode::test {

/// The approximate step with enough bodies for blocks, threads and kept manifolds.
class HeapTest : public QObject {
    Q_OBJECT

    static Scene mixedHeap() {
        constexpr int side = 16;
        const std::array<Shape, 4> shapes{Sphere{0.5}, Box{{0.9, 0.7, 0.6}}, Cylinder{0.4, 0.9},
                                          Capsule{0.3, 0.7}};
        Scene scene;
        scene.world.accuracy = Accuracy::Fast;
        addPen(scene, 0.7 * side);
        Dice dice(3);
        for (int i = 0; i < 4 * side * side; ++i) {
            const Eigen::Vector3i place(i % side, i / side % side, i / (side * side));
            const Vec3 middle =
                1.35 * (place.cast<double>() + Vec3(0.5 - side / 2.0, 0.5 - side / 2.0, 0.6));
            Body& body =
                scene.bodies.emplace_back(Body{.id = nextId(scene),
                                               .name = std::to_string(i),
                                               .shape = shapes[dice.below(shapes.size())]});
            body.rigidbody.emplace();
            body.pose = {middle + dice.vector(-0.02, 0.02), dice.orientation()};
        }
        return scene;
    }

private Q_SLOTS:
    void cleanup() { useThreads(1); }

    void threadsAndCopiesChangeNoBit() {
        Simulation alone(mixedHeap());
        alone.sample(0.7);
        Simulation copy = alone;
        const Frame wanted = alone.sample(1.2);
        useThreads(0);
        Simulation threaded(mixedHeap());
        threaded.sample(0.7);
        const Frame shared = threaded.sample(1.2);
        QVERIFY(shared.bodies == wanted.bodies && shared.world == wanted.world);
        QVERIFY(copy.sample(1.2).bodies == wanted.bodies);
    }

    void settlesWithItsBooksKept() {
        Simulation run(mixedHeap());
        const WorldSample end = run.sample(5).world;
        QVERIFY(end.kinetic < 2e-3 * end.ledger.lost());
        // What contacts take as they sag is no loss by law, and shows here.
        VERIFY_NEAR(end.residual(), 0, 0.03 * end.ledger.lost());
        // Measured afresh, and not by the manifolds that were carried on.
        for (const auto& overlap : run.overlaps()) {
            QCOMPARE_LT(overlap.depth, 0.02);
        }
    }

    // The rows are a crowd whose contacts are all open and still, and so deferred, until a blow
    // runs down each in the middle of a stride.
    void aBlowClosesDeferredContactsInTime() {
        for (const Shape& shape :
             {Shape(Sphere{0.5}), Shape(Box{Vec3::Ones()}), Shape(Capsule{0.5, 0.4})}) {
            constexpr int length = 6;
            const auto runRows = [&](int rows) {
                Scene scene;
                scene.world.accuracy = Accuracy::Fast;
                scene.world.gravity.setZero();
                for (int i = 0; i < rows * length; ++i) {
                    const int row = i / length;
                    addBody(scene, shape, Vec3(1.002 * (i % length), 3 * row, 0),
                            {.restitution = 0})
                        .rigidbody->velocity.x() = i % length == 0 ? 1.2 : 0;
                }
                Simulation run(std::move(scene));
                double deepest = 0;
                for (int tick = 1; tick <= 120; ++tick) {
                    deepest = std::max(deepest, run.sample(tick * tickLength).world.penetration);
                }
                return std::pair(run.frame(), deepest);
            };
            const auto [alone, deepestAlone] = runRows(1);
            const auto [crowd, deepest] = runRows(120);
            QCOMPARE_LT(deepest, deepestAlone + 2e-4);
            for (std::size_t i = 0; i < crowd.bodies.size(); ++i) {
                VERIFY_NEAR(crowd.bodies[i].centerOfMass.x(),
                            alone.bodies[i % length].centerOfMass.x(), 2e-3);
            }
        }
    }

    void aNeighbourListMissesNoPair() {
        const Model model = compile(std::make_shared<const Scene>(mixedHeap()));
        State state = startingState(model);
        const std::vector<int>& movers = state.sets->approximate;
        const std::vector margins(state.bodies.size(), 0.03);
        BroadPhase search;
        NeighbourSearch neighbours;
        std::shared_ptr<const NeighbourList> list;
        Dice dice(5);
        for (const int body : movers) {
            state.bodies[body].center *= 0.75;
        }
        for (int round = 0; round < 30; ++round) {
            // Many creep and turn within their skins, and a few leap out of them.
            for (int i = 0; i < 200; ++i) {
                BodyState& body = state.bodies[movers[dice.below(movers.size())]];
                const double way = i < 10 ? 0.5 : 0.015;
                body.center += way * dice.direction();
                body.orientation = turned(body.orientation, way * dice.direction());
            }
            list = neighbours.follow(list, model, state, margins, search);
            QVERIFY(list && std::ranges::is_sorted(list->pairs));
            QVERIFY(std::ranges::adjacent_find(list->pairs) == list->pairs.end());
            for (const PairKey& key : search.find(model, state, movers, margins)) {
                const double margin = state.bodies[key.bodyB].isAwake() ? 0.06 : 0.03;
                QVERIFY(std::ranges::binary_search(list->pairs, key) ||
                        search.examine(model, key, margin).empty());
            }
        }
    }

    void heavyBoxesDoNotSinkIntoLightOnes() {
        for (const double ratio : {1e4, 1e6}) {
            Scene scene = tumblingBoxes(27);
            for (int i = 0; Body & body : scene.bodies) {
                if (body.rigidbody) {
                    body.rigidbody->density = math::pow(ratio, i++ * 7 % 5 / 4.0);
                }
            }
            Simulation run(scene);
            double deepest = 0;
            while (run.tick() < 800) {
                run.step();
                deepest = std::max(deepest, run.approximation().penetration);
            }
            const WorldSample world = run.frame().world;
            QCOMPARE_LT(deepest, 5e-4);
            VERIFY_NEAR(world.residual(), 0, 0.005 * world.ledger.lost());
        }
    }

    void aTrayBearsMoreBallsThanThereAreColours() {
        Scene scene;
        scene.world.accuracy = Accuracy::Fast;
        addScenery(scene, Plane{});
        addBody(scene, Box{{3, 3, 0.2}}, {0, 0, 0.1}).rigidbody->mass = 100;
        for (int i = 0; i < 100; ++i) {
            const int row = i / 10;
            addBody(scene, Sphere{0.1}, {0.25 * (i % 10 - 4.5), 0.25 * (row - 4.5), 0.3})
                .rigidbody->mass = 1;
        }
        Simulation run(scene);
        run.sample(0.4);
        VERIFY_NEAR(run.sample(0.5).bodies[0].normalForce, 200 * 9.81, 2);
    }
};

POLHODE_TEST(HeapTest);

} // namespace polhode::test

#include "heap_test.moc"
