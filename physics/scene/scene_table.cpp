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
        field<&World::airDensity>("air_density", "Air density",
                                  "0 is a vacuum, and 1.2 is the air of a room.")
            .measures(Density, notNegative),
        field<&World::wind>("wind", "Wind", "The velocity of the air.").measures(Speed),
        field<&World::planar>("planar", "Planar (2D)", "Keeps all motion in the x-z plane."),
        choice<&World::frictionMix>("friction_mix", "Friction mix", mixes,
                                    "How the friction of two materials combines."),
        choice<&World::restitutionMix>("restitution_mix", "Restitution mix", mixes,
                                       "How the restitution of two materials combines."),
        choice<&World::accuracy>(
            "accuracy", "Accuracy", {"standard", "fine", "fast"},
            "Fine takes smaller steps, to check a result; fast is for big piles."),
        field<&World::seed>("seed", "Seed", "Fixes everything that is random."),
    });
    return table;
}

const Table& cameraTable() {
    using enum Dimension;
    static const Table table = tableOf<CameraSettings>({
        field<&CameraSettings::target>("target", "Target", "The point that it looks at.")
            .measures(Length),
        field<&CameraSettings::distance>("distance", "Distance", "From the target to the eye.")
            .measures(Length, positive),
        field<&CameraSettings::azimuth>("azimuth", "Azimuth", "Of the eye, seen from the target.")
            .measures(Angle),
        field<&CameraSettings::elevation>("elevation", "Elevation", "Of the eye above the level.")
            .measures(Angle),
        field<&CameraSettings::orthographic>("orthographic", "Orthographic",
                                             "Draws with no perspective."),
    });
    return table;
}

const Table& chartTable() {
    static const Table table = tableOf<ChartSettings>({
        field<&ChartSettings::title>("title", "Title", "Shown above the chart."),
        field<&ChartSettings::channels>("channels", "Channels", "One curve for each.")
            .atMost(mostChannelsInChart),
        field<&ChartSettings::against>("against", "Against",
                                       "One channel that takes the place of time.")
            .atMost(1),
        field<&ChartSettings::logarithmic>("logarithmic", "Logarithmic",
                                           "Whether the axis of values is."),
        field<&ChartSettings::stacked>("stacked", "Stacked",
                                       "Whether each curve lies on those before it."),
    });
    return table;
}

const Table& viewTable() {
    static const Table table = tableOf<ViewSettings>({
        nested<&ViewSettings::camera>("camera", "Camera", cameraTable, "Where the view starts."),
        nested<&ViewSettings::charts>("charts", "Chart", chartTable,
                                      "Spin, velocity and energy unless they are given.")
            .atMost(mostCharts),
    });
    return table;
}

void checkWholeScene(const Scene& scene) {
    forEachList(scene, []<class Thing>(const std::vector<Thing>& things) {
        thingDescription<Thing>().checkList(things);
    });
    checkSoftHolds(scene);
    checkMatch(scene);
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
            field<&Scene::notes>("notes", "Notes", "Plain text: what to try, and what to expect."),
            nested<&Scene::world>("world", "World", worldTable,
                                  "Gravity, air and the solver's settings."),
            listRow<Index>()...,
            nested<&Scene::match>("match", "Match", matchTable,
                                  "The rules by which the tops play."),
            nested<&Scene::view>("view", "View", viewTable, "The camera and the charts."),
        },
        checkWholeScene);
}

} // namespace

const Table& sceneTable() {
    static const Table root = rootTable(std::make_index_sequence<std::variant_size_v<AnyThing>>());
    return root;
}

} // namespace polhode
