#include "ui/view/gl/renderer.h"

#include "ui/view/gl/damage.h"
#include "ui/view/gl/ground_pass.h"
#include "ui/view/gl/overlay_pass.h"
#include "ui/view/gl/screen_regions.h"
#include "ui/view/gl/solid_pass.h"

#include <QOpenGLContext>
#include <QRegion>

namespace polhode::ui {
namespace {

constexpr GLbitfield allBuffers = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;

/// From logical pixels with y down to the framebuffer's, with y up.
QRect framebufferRect(const QRectF& region, double pixelRatio, const QSize& pixels) {
    const QRectF scaled(region.left() * pixelRatio, pixels.height() - region.bottom() * pixelRatio,
                        region.width() * pixelRatio, region.height() * pixelRatio);
    return scaled.toAlignedRect() & QRect({}, pixels);
}

} // namespace

struct Renderer::Passes {
    Gl& gl = *QOpenGLContext::currentContext()->extraFunctions();
    Shaders shaders{gl};
    ShadowMap shadows{gl};
    GroundPass grounds{gl, shaders};
    SolidPass solids{gl, shaders};
    OverlayPass overlays{gl, shaders};
    Canvas canvas{gl, shaders};
    Damage damage;
    double pixelRatio = 1;

    void resetState() {
        gl.glEnable(GL_DEPTH_TEST);
        gl.glDepthFunc(GL_LEQUAL);
        gl.glDisable(GL_DITHER);
        gl.glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE,
                               GL_ONE_MINUS_SRC_ALPHA);
    }

    void drawGrounds(const DrawList& list, const Camera& camera, const ShadowMap* shadowMap,
                     bool (*wanted)(const Ground&)) {
        for (const Ground& ground : list.grounds) {
            if (wanted(ground)) {
                grounds.draw(list, ground, camera, pixelRatio, shadowMap);
            }
        }
    }

    /// What is drawn next keeps within the part too.
    void clear(const QRect& part, const QColor& color, GLbitfield buffers) {
        gl.glEnable(GL_SCISSOR_TEST);
        gl.glScissor(part.x(), part.y(), part.width(), part.height());
        gl.glClearColor(color.redF(), color.greenF(), color.blueF(), color.alphaF());
        gl.glClear(buffers);
    }

    void drawDetail(const DrawList& list, const Camera& camera, bool shadowed) {
        const ShadowMap* shadowMap = shadowed ? &shadows : nullptr;
        drawGrounds(list, camera, shadowMap,
                    [](const Ground& ground) { return ground.kind != Ground::Kind::Surface; });
        // Solids go before the surfaces under them, whose hidden pixels then cost little.
        solids.drawOpaque(camera, shadows);
        drawGrounds(list, camera, shadowMap,
                    [](const Ground& ground) { return ground.kind == Ground::Kind::Surface; });
        solids.drawOutline(list, camera);
        solids.drawTranslucent(camera, shadows);
    }

    void repaint(const DrawList& list, const Camera& camera, std::span<const QRect> parts,
                 const Damage::Conditions& conditions, bool smooth) {
        const bool shadowed = conditions.shadowTexel > 0;
        const QRect detail =
            framebufferRect(detailRegion(list, camera, shadowed), pixelRatio, conditions.pixels);
        const QColor background = QColor::fromRgb(list.background.rgb());
        // Outside the detail region there are only grounds.
        canvas.bind(Canvas::Layer::Picture);
        std::vector<QRect> detailed;
        for (const QRect& part : parts) {
            for (const QRect& around : QRegion(part) - detail) {
                clear(around, background, allBuffers);
                drawGrounds(list, camera, nullptr, [](const Ground&) { return true; });
            }
            if (part.intersects(detail)) {
                detailed.push_back(part & detail);
            }
        }
        canvas.bind(smooth ? Canvas::Layer::Multisampled : Canvas::Layer::Picture);
        for (const QRect& part : detailed) {
            clear(part, background, allBuffers);
            drawDetail(list, camera, shadowed);
        }
        for (const QRect& part : smooth ? detailed : std::vector<QRect>()) {
            canvas.resolve(part, conditions.underStrokes);
        }
    }

    void repaintTranslucent(const Camera& camera, std::span<const QRect> parts) {
        canvas.bind(Canvas::Layer::Translucent);
        for (const QRect& part : parts) {
            clear(part, Qt::transparent, GL_COLOR_BUFFER_BIT);
            solids.drawTranslucent(camera, shadows);
        }
    }
};

Renderer::Renderer() : passes_(std::make_unique<Passes>()) {}

Renderer::~Renderer() = default;

bool Renderer::draw(const DrawList& list, const Camera& camera, Quality quality,
                    const RenderTarget& target) {
    Passes& p = *passes_;
    p.pixelRatio = target.pixels.height() / camera.viewport().height();
    if (!p.canvas.resize(target.pixels)) {
        p.damage = {}; // the last picture is gone too
        return false;
    }
    const bool smooth = quality == Quality::Full && p.canvas.makeMultisampled();
    p.resetState();
    const bool shadowed = p.shadows.fit(list, camera, quality);
    const Damage::Conditions conditions{target.pixels, quality, p.shadows.texelSize(),
                                        !list.strokes.empty()};
    std::vector<QRect> parts;
    for (const QRectF& part : p.damage.update(list, camera, conditions)) {
        parts.push_back(framebufferRect(part, p.pixelRatio, target.pixels));
    }
    if (!parts.empty()) {
        p.grounds.prepare();
        p.solids.prepare(list, camera, p.shadows);
        if (shadowed) {
            p.shadows.begin();
            p.solids.drawCasters(p.shadows.toClip());
        }
        p.repaint(list, camera, parts, conditions, smooth);
        if (conditions.underStrokes) {
            p.repaintTranslucent(camera, parts);
        }
    }
    p.canvas.copyTo(target.framebuffer);
    p.overlays.prepare(list, camera);
    p.overlays.drawStrokes(p.canvas);
    p.overlays.drawSprites(list, target.pixels);
    return true;
}

} // namespace polhode::ui
