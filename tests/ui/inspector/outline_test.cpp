#include "physics/scene/things.h"
#include "tests/support/test.h"
#include "tests/ui/inspector/inspector_rig.h"
#include "ui/inspector/outline/outline.h"

namespace polhode::ui {

class OutlineTest : public QObject, private InspectorRig {
    Q_OBJECT

private Q_SLOTS:
    void init() { openABallAndATop(); }

    void theMatchIsEditedAndDeletedWithUndo() {
        const Scene loaded = parseScene(R"({
            "bodies": [{"name": "dish", "shape": {"type": "bowl", "radius": 1, "depth": 0.1}}],
            "tops": [{"name": "red"}, {"name": "blue", "position": [0.1, 0, 0.001]}],
            "match": {"stadium": "dish"}})");
        document().load(loaded);
        Outline outline(document());
        outline.show();
        const QModelIndex row = outline.model()->index(1, 0);
        QCOMPARE(row.data().toString(), "Match");
        QVERIFY(!row.flags().testFlag(Qt::ItemIsEditable));
        QTest::mouseClick(outline.viewport(), Qt::LeftButton, {}, outline.visualRect(row).center());
        enter("time_limit", "2 min");
        enter("points.over", "3");
        const Match edited{.stadium = loaded.bodies[0].id, .timeLimit = 120, .points = {1, 3}};
        QVERIFY(document().scene().match == edited);
        choose("stadium", "red");
        QVERIFY(reasons().contains("scenery") && document().scene().match == edited);

        document().edit("Delete", [id = top().id](Scene& scene) { removeThings(scene, {id}); });
        QVERIFY(!document().scene().match && document().selection().ids().empty());
        document().undoStack().undo();
        QVERIFY(document().scene().match == edited);
        document().undoStack().setIndex(0);
        QVERIFY(document().scene() == loaded);
    }

    void theOutlineSharesTheSelectionAndRenames() {
        Outline outline(document());
        outline.show();
        QCOMPARE(outline.currentIndex().data().toString(), "red");
        const QModelIndex row = outline.model()->index(2, 0);
        QTest::mouseClick(outline.viewport(), Qt::LeftButton, {}, outline.visualRect(row).center());
        QVERIFY(document().selection().ids() == std::vector{ball().id});
        QVERIFY(!outline.model()->setData(row, "red"));
        QVERIFY(outline.model()->setData(row, "marble"));
        QCOMPARE(find("name")->text(), "marble");
        document().edit("Delete", [id = ball().id](Scene& scene) { removeThings(scene, {id}); });
        QCOMPARE(outline.model()->rowCount(), 2);
        QCOMPARE(find("gravity.z")->text(), "-9.81");
    }
};

POLHODE_TEST(OutlineTest);

} // namespace polhode::ui

#include "outline_test.moc"
