#include "physics/scene/formula/formulas.h"
#include "physics/scene/lesson.h"
#include "physics/scene/soft_body/soft_holds.h"
#include "physics/scene/thing_description.h"

namespace polhode {
namespace {

const Table& worldTable() {
    using enum Dimension;
    const std::initializer_list<std::string_view> mixes{"average", "product", "min", "max"};
    static const Table table = tableOf<World>({
        field<&World::gravity>("gravity", "Gravity", "The acceleration of free fall; z is up.")
            .measures(Acceleration),
        field<&World::airDensity>(
            "air_density", "Air density",
            "The density of the air: 0 is a vacuum, and 1.2 is the air of a room.")
            .measures(Density, notNegative),
        field<&World::wind>("wind", "Wind", "The velocity of the air.").measures(Speed).live(),
        field<&World::planar>("planar", "Planar (2D)", "Keeps all motion in the x-z plane."),
        choice<&World::frictionMix>("friction_mix", "Friction mix", mixes,
                                    "How the friction of two materials combines."),
        choice<&World::restitutionMix>("restitution_mix", "Restitution mix", mixes,
                                       "How the restitution of two materials combines."),
        choice<&World::accuracy>("accuracy", "Accuracy", {"standard", "fine", "fast"},
                                 "How closely the motion is solved. Fine takes smaller steps, to "
                                 "check a result. Fast is approximate, and is for big piles."),
        field<&World::seed>("seed", "Seed",
                            "The seed of all random numbers. The same seed gives the same run."),
        field<&World::stopWhen>("stop_when", "Stop when",
                                "A formula such as \"=ball.position.z < 0\". The run ends at the "
                                "moment that it turns true.")
            .live(),
        field<&World::gravitation>("gravitation", "Gravitation G",
                                   "The constant G, by which centres of mass attract with a force "
                                   "of G m1 m2 / r^2. In nature it is 6.674e-11.")
            .measures(Gravitation, notNegative)
            .under("Fields"),
        field<&World::electricField>(
            "electric_field", "Electric field",
            "A uniform field E, which pushes a charge q with a force of q E.")
            .measures(ElectricField)
            .under("Fields"),
        field<&World::magneticField>(
            "magnetic_field", "Magnetic field",
            "A uniform field B, which turns a moving charge q with a force of q v x B.")
            .measures(MagneticField)
            .under("Fields"),
    });
    return table;
}

void checkWholeScene(const Scene& scene) {
    forEachList(scene, []<class Thing>(const std::vector<Thing>& things) {
        thingDescription<Thing>().checkList(things);
    });
    requireOf(scene.world.stopWhen == 0 || formulaAt(scene, Id::World, "stop_when") != nullptr,
              "world.stop_when", "must be a formula, such as \"=t > 5 s\"");
    checkSoftHolds(scene);
    checkMatch(scene);
    checkLesson(scene);
}

template <std::size_t Index>
Row<Scene> listRow() {
    constexpr auto list = std::get<Index>(thingLists);
    using Thing = typename std::remove_cvref_t<decltype(Scene().*list)>::value_type;
    const auto [key, label, sentence, most] = thingDescription<Thing>().listKey();
    return nested<list>(
               key, label, []() -> const Table& { return thingDescription<Thing>().table(); },
               sentence)
        .atMost(most);
}

template <std::size_t... Index>
Table rootTable(std::index_sequence<Index...> /*lists*/) {
    return tableOf<Scene>(
        {
            field<&Scene::title>("title", "Title", "What the scene is called."),
            field<&Scene::notes>("notes", "Notes",
                                 "Notes in Markdown, such as what to try and what to expect."),
            nested<&Scene::world>(
                "world", "World", worldTable,
                "Gravity, the air, the electric and magnetic fields, and the settings of the run."),
            listRow<Index>()...,
            nested<&Scene::match>("match", "Match", matchTable,
                                  "The rules by which the tops play."),
            nested<&Scene::view>("view", "View", viewTable,
                                 "The camera, the charts and the lesson."),
        },
        checkWholeScene);
}

} // namespace

const Table& sceneTable() {
    static const Table root = rootTable(std::make_index_sequence<std::variant_size_v<AnyThing>>());
    return root;
}

} // namespace polhode
