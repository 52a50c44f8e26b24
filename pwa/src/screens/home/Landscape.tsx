/** The Kamchatkan coast: a volcano that smokes the pips of a die, and a sea lane to Alaska. */
export function Landscape() {
  return (
    <svg
      class="landscape"
      viewBox="280 122 330 268"
      preserveAspectRatio="xMidYMax meet"
      aria-hidden="true"
    >
      <g class="landscape-rings">
        {[96, 136, 186, 246, 316, 400].map((r) => (
          <circle key={r} cx="490" cy="250" r={r} />
        ))}
      </g>
      <circle class="landscape-sun" cx="490" cy="250" r="66" />
      <Coast
        class="landscape-far"
        d="M0 300l58-34 36 14 62-48 14 5 12-4 70 58 40-24 60 40 170-6 60-40 10 4 12-3 56 46 52-20 88 36v40H0z"
      />
      <path
        class="landscape-cone"
        d="M170 346c112-18 180-78 214-152l12 5 11-5 15 3c32 74 96 130 196 149z"
      />
      <path
        class="landscape-shade"
        d="M407 194l15 3c32 74 96 130 196 149H470c-40-40-58-92-63-152z"
      />
      <path
        class="landscape-snow"
        d="M384 194l12 5 11-5 15 3c9 21 21 40 35 57l-24-13 1 27-19-25-11 33-10-33-22 23 3-24-28 14c15-19 27-40 37-62z"
      />
      <g class="landscape-pips">
        <circle cx="408" cy="174" r="8" />
        <circle cx="428" cy="156" r="8" />
        <circle cx="448" cy="138" r="8" />
      </g>
      <path class="landscape-sea" d="M-800 340h2400v120H-800z" />
      <Coast
        class="landscape-near"
        d="M0 312c60-12 110 4 170 6 60 1 90-12 130 2 30 11 62 14 84 26 12 8-30 12-70 16-60 6-90 22-150 40l-60 60H0zM800 330c-70-4-120 10-170 12-36 2-70 8-84 18-6 8 50 10 84 18 30 7 40 14 50 22l40 60h80z"
      />
      <path class="landscape-lane" d="M352 352c50 30 140 34 204 12" />
      <path class="landscape-pole" d="M318 340v-44M584 358v-36" />
      <path fill="#e2632b" d="M319 296h27l-7 8 7 8h-27z" />
      <path fill="#4f9be8" d="M583 322h-23l6 7-6 7h23z" />
    </svg>
  );
}

/** Mirrored at both ends, so that it reaches the edges of any screen. */
function Coast(props: { class: string; d: string }) {
  return (
    <>
      <path {...props} />
      <path {...props} transform="matrix(-1 0 0 1 1 0)" />
      <path {...props} transform="matrix(-1 0 0 1 1599 0)" />
    </>
  );
}
