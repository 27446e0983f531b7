#include "physics/io/scene_file.h"
#include "physics/run/simulation/simulation.h"
#include "tests/support/test.h"
#include "ui/drawing/wires.h"
#include "ui/things/shapes/shapes.h"
#include "ui/things/things.h"
#include "ui/view/navigation/framing.h"
#include "ui/view/stage/mark_picking.h"
#include "ui/view/stage/mark_stage.h"
#include "ui/view/stage/stage.h"

#include <QPalette>

namespace polhode::ui {

class MarksTest : public QObject {
    Q_OBJECT

    const Camera camera_{flatOn({.distance = 4})};
    const ViewTheme theme_ = viewThemeFor(QPalette(Qt::white), {});

    /// A ball of radius 0.1 m at z = -0.5, and these further keys of the scene.
    static Frame ballWith(const std::string& keys, double time = 0) {
        return Simulation(parseScene(R"({"bodies": [{"name": "ball", "position": [0, 0, -0.5],
            "shape": {"type": "sphere", "radius": 0.1}, "collider": {"type": "box", "size": [1, 1, 1]},
            "rigidbody": {"mass": 1}}], )" +
                                     keys + "}"))
            .sample(time);
    }

    static Frame ballOn(const std::string& joint) {
        return ballWith(R"("joints": [{"name": "joint", "a": "ball", )" + joint + "}]");
    }

    DrawList bodiesOf(const Frame& frame, BodyView view, const std::vector<Id>& selection) const {
        DrawList list;
        Stage().addSolids(list, frame, camera_, theme_, selection, {}, view);
        return list;
    }

    /// How far from the origin a ray in the x-z plane first meets a line.
    static double firstCrossing(const std::vector<Vec3>& line, const Vec3& way) {
        double nearest = infinity;
        for (std::size_t i = 1; i < line.size(); ++i) {
            const double from = line[i - 1].cross(way).y();
            const double to = line[i].cross(way).y();
            const double along =
                (line[i - 1] + from / (from - to) * (line[i] - line[i - 1])).dot(way);
            if (from * to <= 1e-24 && along > 0) {
                nearest = std::min(nearest, along);
            }
        }
        return nearest;
    }

private Q_SLOTS:
    void everyJointIsDrawnPickedAndHighlighted_data() {
        QTest::addColumn<QString>("joint");
        QTest::addColumn<double>("height");
        QTest::newRow("rod") << R"("type": "rod")" << -0.2;
        QTest::newRow("rope") << R"("type": "rope")" << -0.2;
        QTest::newRow("spring") << R"("type": "spring", "stiffness": 9)" << -0.38;
        QTest::newRow("pulley") << R"("type": "pulley", "over_a": [0, 0, 0.5],
            "over_b": [1, 0, 0.5], "anchor_b": [1, 0, 0])"
                                << 0.2;
        QTest::newRow("ball") << R"("type": "ball", "anchor_a": [0, 0, 0.5])" << 0.0;
        QTest::newRow("weld") << R"("type": "weld", "anchor_a": [0, 0, 0.5])" << 0.0;
        QTest::newRow("hinge") << R"("type": "hinge", "anchor_a": [0, 0, 0.5], "axis": [0, 1, 0])"
                               << 0.0;
        QTest::newRow("slider") << R"("type": "slider", "limits": [0, 1])" << 0.4;
    }

    void everyJointIsDrawnPickedAndHighlighted() {
        QFETCH(QString, joint);
        QFETCH(double, height);
        const Frame frame = ballOn(joint.toStdString());
        const Id id = frame.joints.at(0).id;
        const QPointF pixel = camera_.toScreen({0, 0, height});
        QVERIFY(markAt(frame, camera_, pixel, infinity) == id);
        QVERIFY(!markAt(frame, camera_, pixel, 1));
        QVERIFY(!markAt(frame, camera_, camera_.toScreen({-1, 0, height}), infinity));

        DrawList list;
        MarkStage().addMarks(list, frame, camera_, theme_, std::vector{id}, DisplayUnits());
        QVERIFY(!list.solids.empty());
        QVERIFY(std::ranges::all_of(list.solids, &Solid::selected));
    }

    void aSlackRopeHangsAtItsFullLength() {
        const Vec3 down = -Vec3::UnitZ();
        QCOMPARE(ropeLine({0, 0, 0}, {1, 0, 0}, 1, down).size(), 2U);
        for (const Vec3& end : {Vec3(1, 0, 0), Vec3(0, 0, -1), Vec3(0, 0, 0)}) {
            const std::vector<Vec3> line = ropeLine(Vec3::Zero(), end, 1.5, down);
            QVERIFY(std::abs(lengthOf(line) - 1.5) < 1e-4);
            QVERIFY(line[line.size() / 2].z() < end.z() / 2 - 0.1);
        }
    }

    void aForceShowsOnlyWhileItActs() {
        const std::string force =
            R"("forces": [{"name": "push", "body": "ball", "force": [5, 0, 0], "from": 1, "until": 2}])";
        QVERIFY(marksOf(ballWith(force, 0.5), camera_).empty());
        QVERIFY(marksOf(ballWith(force, 2.5), camera_).empty());
        const Mark mark = marksOf(ballWith(force, 1.5), camera_).at(0);
        const std::vector<Vec3>& arrow = mark.wires.at(0).points;
        QVERIFY((arrow.back() - arrow.front()).normalized().isApprox(Vec3::UnitX()));
        QCOMPARE(mark.labels.at(0).text, "5 N");
    }

    void aLessonsHiddenForceHasNoNumber() {
        const Frame frame =
            ballWith(R"("forces": [{"name": "push", "body": "ball", "force": [5, 0, 0]}],
            "view": {"lesson": {"hidden": ["push.force"]}})");
        QCOMPARE(marksOf(frame, camera_).at(0).labels.at(0).text, "? N");
    }

    void aWheelInATrainHasOneSetOfTeethThatFitsItsNeighbours() {
        // The middle wheel drives a wheel to its left, another above it, and a rack below.
        Simulation train(parseScene(R"({"world": {"planar": true, "gravity": [0, 0, 0]},
            "bodies": [
              {"name": "middle", "shape": {"type": "sphere", "radius": 0.01}, "rigidbody": {}},
              {"name": "left", "shape": {"type": "sphere", "radius": 0.01}, "rigidbody": {},
               "position": [-0.09, 0, 0]},
              {"name": "upper", "shape": {"type": "sphere", "radius": 0.01}, "rigidbody": {},
               "position": [0.048, 0, 0.064]},
              {"name": "bar", "shape": {"type": "sphere", "radius": 0.01}, "rigidbody": {},
               "position": [0, 0, -0.06]}],
            "joints": [
              {"name": "m", "type": "hinge", "a": "middle", "axis": [0, 1, 0]},
              {"name": "l", "type": "hinge", "a": "left", "axis": [0, 1, 0]},
              {"name": "u", "type": "hinge", "a": "upper", "axis": [0, -1, 0]},
              {"name": "s", "type": "slider", "a": "bar", "axis": [1, 0, 0]},
              {"name": "first", "type": "gear", "a": "l", "b": "m", "ratio": -0.5},
              {"name": "second", "type": "gear", "a": "m", "b": "u", "ratio": 3},
              {"name": "rack", "type": "gear", "a": "m", "b": "s", "ratio": -0.06}],
            "forces": [{"name": "crank", "body": "middle", "torque": [0, 1e-3, 0]}]})"));
        // A tooth stands 2.6 mm over its pitch circle, so one that met a tooth would cut deep.
        constexpr double fit = 5e-4;
        for (const double time : {0.0, 0.04, 0.07, 0.1, 0.3}) {
            const Frame frame = train.sample(time);
            const std::vector<Mark> marks = marksOf(frame, camera_);
            const std::vector<Vec3>& middle = marks.at(4).wires.at(1).points;
            QVERIFY(middle == marks.at(5).wires.at(0).points);
            QVERIFY(middle == marks.at(6).wires.at(0).points);
            for (const auto& [other, way] : {std::pair(marks[4].wires[0].points, Vec3(-1, 0, 0)),
                                             {marks[5].wires.at(1).points, Vec3(0.6, 0, 0.8)},
                                             {marks[6].wires.at(1).points, Vec3(0, 0, -1)}}) {
                VERIFY_NEAR(firstCrossing(other, way), firstCrossing(middle, way), fit);
            }
        }
    }

    void aColliderShowsWhenSelectedOrAskedFor() {
        const Frame frame = ballWith(R"("title": "")");
        QCOMPARE(bodiesOf(frame, BodyView::Solid, {}).solids.size(), 1U);
        const Solid collider = bodiesOf(frame, BodyView::Solid, {frame.bodies[0].id}).solids.at(1);
        QVERIFY(collider.wireframe);
        QCOMPARE(collider.localBounds().sizes().x(), 1.0);
        QCOMPARE(bodiesOf(frame, BodyView::Colliders, {}).solids.at(0).localBounds().sizes().x(),
                 1.0);
        QVERIFY(bodiesOf(frame, BodyView::Wireframe, {}).solids.at(0).wireframe);
    }

    void aDiagramOutlinesShapesAndMarksARadius() {
        const DrawList list =
            bodiesOf(ballWith(R"("world": {"planar": true})"), BodyView::Solid, {});
        QCOMPARE(list.strokes.size(), 2U);
        QVERIFY(std::abs(lengthOf(list.strokes[0].points) / (0.2 * pi) - 1) < 1e-3);
        QCOMPARE(lengthOf(list.strokes[1].points), 0.1);

        for (const double angle : {0.0, 0.4, pi / 2}) {
            const auto edges = edgesOf(Box{{1, 5, 2}}, turnAbout(Vec3::UnitY(), angle), true);
            QCOMPARE(edges.size(), 4U);
            QCOMPARE(lengthOf(edges[0]) + lengthOf(edges[1]), 3.0);
        }
    }
};

POLHODE_TEST(MarksTest);

} // namespace polhode::ui

#include "marks_test.moc"
