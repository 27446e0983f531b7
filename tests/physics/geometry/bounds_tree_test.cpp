#include "physics/geometry/bounds_tree.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

namespace polhode {

class BoundsTreeTest : public QObject {
    Q_OBJECT

    test::Dice dice_{5};

    std::vector<Bounds> scatter(int count) {
        std::vector<Bounds> boxes;
        for (int i = 0; i < count; ++i) {
            const Vec3 corner = dice_.vector(-5, 5);
            boxes.emplace_back(corner, corner + dice_.vector(0, 2));
        }
        return boxes;
    }

    void compareSearches(const BoundsTree& tree, const std::vector<Bounds>& boxes) {
        for (int after = -1; after < std::ssize(boxes); after += 7) {
            const Vec3 corner = dice_.vector(-6, 3);
            const Bounds wanted(corner, corner + Vec3::Constant(4));
            std::vector<int> expected;
            for (int i = after + 1; i < std::ssize(boxes); ++i) {
                if (wanted.intersects(boxes[i])) {
                    expected.push_back(i);
                }
            }
            std::vector<int> found;
            tree.forEachOverlap(wanted, [&](int i) { found.push_back(i); }, after);
            std::ranges::sort(found);
            QCOMPARE(found, expected);
        }
    }

private Q_SLOTS:
    void findsWhatASearchOfEveryBoxDoes() {
        BoundsTree tree;
        for (const int count : {1100, 0, 1, 2, 4, 5, 16, 17, 63, 65, 257}) {
            const std::vector<Bounds> boxes = scatter(count);
            tree.build(boxes);
            compareSearches(tree, boxes);
            const std::vector<Bounds> moved = scatter(count);
            tree.refit(moved);
            compareSearches(tree, moved);
        }
    }

    void findsEveryBoxOfALargeHeap() {
        const std::vector<Bounds> boxes = scatter(70'000);
        BoundsTree tree;
        tree.build(boxes);
        std::size_t found = 0;
        tree.forEachOverlap({Vec3::Constant(-9), Vec3::Constant(9)}, [&](int) { ++found; });
        QCOMPARE(found, boxes.size());
    }
};

POLHODE_TEST(BoundsTreeTest);

} // namespace polhode

#include "bounds_tree_test.moc"
