#include "ui/inspector/page/plot_button.h"

#include "physics/run/channels.h"
#include "physics/scene/lesson.h"
#include "ui/document/document.h"
#include "ui/inspector/subject.h"
#include "ui/kit/icons.h"

#include <algorithm>
#include <utility>

namespace polhode::ui {
namespace {

/// More curves than this cannot be told apart.
constexpr std::size_t mostCurvesAtOnce = 12;

bool isCharted(const std::vector<ChartSettings>& charts, const Channel& channel) {
    return std::ranges::any_of(charts, [&](const ChartSettings& chart) {
        return std::ranges::find(chart.channels, channel) != chart.channels.end();
    });
}

/// As "energy.kinetic" and "energy.total" do, which are read against one axis.
bool shareAnAxis(const Scene& scene, const Channel& a, const Channel& b) {
    const auto family = [](const std::string& key) { return key.substr(0, key.find('.')); };
    const Quantity* first = quantityOf(scene, a);
    const Quantity* second = quantityOf(scene, b);
    return first != nullptr && second != nullptr && first->dimension == second->dimension &&
           family(a.quantity) == family(b.quantity);
}

/// A planar world moves along x and z, and turns about y.
bool isOutOfPlane(const Scene& scene, const Channel& channel) {
    if (const Instrument* instrument = findById(scene.instruments, channel.subject);
        instrument != nullptr && instrument->is(InstrumentType::Grid)) {
        return false; // its own y lies in the plane
    }
    const std::string& key = channel.quantity;
    const bool inPlane = key.ends_with(".x") || key.ends_with(".z");
    return scene.world.planar && (key.starts_with("angular") ? inPlane : key.ends_with(".y"));
}

void putOnAChart(const Scene& scene, std::vector<ChartSettings>& charts, const Channel& channel,
                 const std::string& title) {
    const auto home = std::ranges::find_if(charts, [&](const ChartSettings& chart) {
        return !chart.channels.empty() && chart.against.empty() && !chart.stacked &&
               shareAnAxis(scene, chart.channels.front(), channel);
    });
    if (home == charts.end()) {
        charts.push_back({title, {channel}});
    } else {
        home->channels.push_back(channel);
    }
}

} // namespace

PlotButton::PlotButton(const Subject& subject, std::string quantity, QString title)
    : subject_(subject), quantity_(std::move(quantity)), title_(std::move(title)) {
    setObjectName("plot:" + QString::fromStdString(quantity_));
    setAccessibleName(tr("Plot %1").arg(title_.toLower()));
    setIcon(ui::icon("plot"));
    setIconSize({14, 14});
    setFixedSize(24, 20);
    setAutoRaise(true);
    setCheckable(true);
    connect(this, &QToolButton::clicked, this, &PlotButton::plot);
}

std::vector<Channel> PlotButton::channelsOf(const Subject& subject, const std::string& quantity) {
    const Scene& scene = subject.document().scene();
    std::vector<Channel> channels;
    for (const Id id : subject.ids()) {
        for (const char* part : {"", ".x", ".y", ".z"}) {
            Channel channel{id, quantity + part};
            if (quantityOf(scene, channel) != nullptr && !isOutOfPlane(scene, channel) &&
                !isChannelHidden(scene, channel)) {
                channels.push_back(std::move(channel));
            }
        }
        if (channels.size() >= mostCurvesAtOnce) {
            break;
        }
    }
    return channels;
}

void PlotButton::refresh() {
    const std::vector<ChartSettings>& charts = subject_.document().scene().view.charts;
    setChecked(std::ranges::all_of(channelsOf(subject_, quantity_),
                                   [&](const Channel& each) { return isCharted(charts, each); }));
    setToolTip(isChecked() ? tr("Take this off the charts")
                           : tr("Plot this, and keep it on a chart whatever is selected"));
}

void PlotButton::plot(bool wanted) {
    Document& document = subject_.document();
    const QString label = wanted ? tr("Plot %1") : tr("Stop plotting %1");
    document.edit(
        label.arg(title_.toLower()),
        [&](Scene& scene) {
            std::vector<ChartSettings> charts = chartsOf(scene, document.selection().ids());
            for (const Channel& channel : channelsOf(subject_, quantity_)) {
                if (!wanted) {
                    for (ChartSettings& chart : charts) {
                        std::erase(chart.channels, channel);
                    }
                } else if (!isCharted(charts, channel)) {
                    putOnAChart(scene, charts, channel, title_.toStdString());
                }
            }
            std::erase_if(charts,
                          [](const ChartSettings& chart) { return chart.channels.empty(); });
            // Back at the standard charts, they follow the selection again.
            scene.view.charts.clear();
            if (wanted || charts != chartsOf(scene, document.selection().ids())) {
                scene.view.charts = std::move(charts);
            }
        },
        document.refusalAs(tr("This cannot be plotted.")));
}

} // namespace polhode::ui
