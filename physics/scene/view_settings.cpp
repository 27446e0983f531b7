#include "physics/scene/view_settings.h"

#include "physics/core/limits.h"
#include "physics/property/row.h"

#include <algorithm>

namespace polhode {

namespace {

const Table& cameraTable() {
    using enum Dimension;
    static const Table table = tableOf<CameraSettings>({
        field<&CameraSettings::target>("target", "Target", "The point that it looks at.")
            .measures(Length),
        field<&CameraSettings::distance>("distance", "Distance",
                                         "The distance from the target to the camera.")
            .measures(Length, positive),
        field<&CameraSettings::azimuth>(
            "azimuth", "Azimuth",
            "The direction of the camera from the target, measured from +x towards +y.")
            .measures(Angle),
        field<&CameraSettings::elevation>(
            "elevation", "Elevation",
            "The angle of the camera above the horizontal, seen from the target.")
            .measures(Angle),
        field<&CameraSettings::orthographic>("orthographic", "Orthographic",
                                             "Draws with no perspective."),
    });
    return table;
}

const Table& labelTable() {
    static const Table table = tableOf<CurveLabel>({
        field<&CurveLabel::channel>("channel", "Channel", "The one channel that it names.")
            .atMost(1),
        field<&CurveLabel::text>("text", "Text", "The name that is shown in the legend."),
    });
    return table;
}

void checkAxisLimits(const AxisLimits& limits) {
    requireOf(limits.from.value_or(-infinity) < limits.to.value_or(infinity), "to",
              "must be above where the axis starts");
}

const Table& axisLimitsTable() {
    static const Table table = tableOf<AxisLimits>(
        {
            field<&AxisLimits::from>(
                "from", "From",
                "Where the axis starts, in SI units. It fits the curves unless it is given."),
            field<&AxisLimits::to>(
                "to", "To",
                "Where the axis ends, in SI units. It fits the curves unless it is given."),
        },
        checkAxisLimits);
    return table;
}

const Table& lessonTable() {
    static const Table table = tableOf<Lesson>({
        field<&Lesson::sliders>("sliders", "Sliders",
                                "The parameters that have a slider, each as \"NAME.value\".")
            .atMost(mostParameters),
        field<&Lesson::meters>("meters", "Meters", "The channels that are shown as numbers.")
            .atMost(mostLessonMeters),
        field<&Lesson::hidden>("hidden", "Hidden",
                               "The paths of properties whose values the window does not show.")
            .atMost(mostParameters),
        field<&Lesson::locked>(
            "locked", "Locked",
            "Whether the window refuses every change to the physics, except by the sliders."),
        field<&Lesson::isOwnCopy>("own_copy", "Own copy",
                                  "Whether a pupil saved this file, so that Save may replace it."),
        field<&Lesson::answer>("answer", "Answer", "What the pupil wrote."),
    });
    return table;
}

const Table& chartTable() {
    static const Table table = tableOf<ChartSettings>({
        field<&ChartSettings::title>("title", "Title", "The title that is shown above the chart."),
        field<&ChartSettings::channels>("channels", "Channels",
                                        "The channels to draw, each as one curve.")
            .atMost(mostChannelsInChart),
        field<&ChartSettings::against>(
            "against", "Against", "A channel that takes the place of time on the horizontal axis.")
            .atMost(1),
        field<&ChartSettings::logarithmic>("logarithmic", "Logarithmic",
                                           "Whether the vertical axis is logarithmic."),
        field<&ChartSettings::stacked>("stacked", "Stacked",
                                       "Whether each curve is stacked on top of those before it."),
        nested<&ChartSettings::labels>("labels", "Label", labelTable, "Your own names for curves.")
            .atMost(mostChannelsInChart),
        nested<&ChartSettings::vertical>("vertical", "Vertical axis", axisLimitsTable,
                                         "The range of the vertical axis."),
        nested<&ChartSettings::horizontal>("horizontal", "Horizontal axis", axisLimitsTable,
                                           "The range of the horizontal axis."),
    });
    return table;
}

} // namespace

const Table& viewTable() {
    static const Table table = tableOf<ViewSettings>({
        nested<&ViewSettings::camera>("camera", "Camera", cameraTable, "Where the view starts."),
        nested<&ViewSettings::charts>("charts", "Chart", chartTable,
                                      "The charts to show. Unless they are given, there are charts "
                                      "of spin, velocity and energy.")
            .atMost(mostCharts),
        nested<&ViewSettings::lesson>("lesson", "Lesson", lessonTable,
                                      "What stands beside the view, and what a pupil may change."),
    });
    return table;
}

void removeChannels(ViewSettings& view, const std::function<bool(const Channel&)>& isGone) {
    if (view.lesson) {
        std::erase_if(view.lesson->meters, isGone);
    }
    for (ChartSettings& chart : view.charts) {
        std::erase_if(chart.channels, isGone);
        std::erase_if(chart.against, isGone);
        std::erase_if(chart.labels, [&](const CurveLabel& label) {
            return label.channel.empty() ||
                   std::ranges::count(chart.channels, label.channel.front()) == 0;
        });
    }
}

} // namespace polhode
